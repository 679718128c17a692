package io.poolscope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.poolscope.export.text.Overview;
import io.poolscope.export.text.Style;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The whole screen, borrowed until the JVM exits. Java cannot set a terminal's modes; stty can. */
final class Terminal {
  /** The alternate screen, no cursor, and no wrapping in a window that is too narrow. */
  private static final String ENTER = "\033[?1049h\033[?25l\033[?7l";

  private static final String LEAVE = "\033[?7h\033[?25h\033[?1049l";
  private static final String HOME = "\033[H";
  private static final String CLEAR_LINE = "\033[K";
  private static final String CLEAR_BELOW = "\033[J";

  private final OutputStream out = StandardOutput.open();
  private final @Nullable String savedModes = stty("-g");
  private List<String> lastFrame = Collections.emptyList();
  private boolean givenBack;

  private Terminal() {}

  /** False in a pipe, in a file, and on a terminal that cannot move its cursor. */
  static boolean isPresent() {
    Console console = System.console();
    if (console == null || "dumb".equals(System.getenv("TERM"))) {
      return false;
    }
    try {
      // Java 22 to 24 have a console even in a pipe.
      return (Boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException olderJava) {
      return true;
    }
  }

  static Style style() {
    return System.getenv().getOrDefault("NO_COLOR", "").isEmpty() && isPresent()
        ? Style.COLOUR
        : Style.PLAIN;
  }

  static Terminal borrow() throws IOException {
    Terminal terminal = new Terminal();
    Runtime.getRuntime().addShutdownHook(new Thread(terminal::giveBack, "terminal"));
    // Suspending would leave the shell on our screen.
    stty("-icanon", "-echo", "min", "1", "susp", "undef");
    terminal.send(ENTER);
    return terminal;
  }

  int rows() {
    String size = stty("size");
    return size != null && size.matches("[1-9]\\d{0,3} \\d+")
        ? Integer.parseInt(size.substring(0, size.indexOf(' ')))
        : Overview.CLASSIC_HEIGHT;
  }

  /** Overwrites the frame before, which does not flicker as clearing the screen would. */
  synchronized void show(List<String> frame, String footer) throws IOException {
    if (givenBack) {
      return;
    }
    lastFrame = frame;
    StringBuilder screen = new StringBuilder(HOME);
    frame.forEach(line -> screen.append(CLEAR_LINE).append(line).append('\n'));
    send(screen + CLEAR_BELOW + "\033[9999;1H" + footer);
  }

  /** Leaves the last frame in the scrollback, to be read and copied. */
  private synchronized void giveBack() {
    givenBack = true;
    try {
      send(LEAVE);
      StandardOutput.print(lastFrame);
    } catch (IOException hungUp) {
      return;
    }
    if (savedModes != null) {
      stty(savedModes);
    }
  }

  private void send(String text) throws IOException {
    out.write(text.getBytes(UTF_8));
    out.flush();
  }

  /** The first line of its answer; null where there is no stty. */
  private static @Nullable String stty(String... arguments) {
    List<String> command = new ArrayList<>(Arrays.asList(arguments));
    command.add(0, "stty");
    try {
      Process stty =
          new ProcessBuilder(command).redirectInput(ProcessBuilder.Redirect.INHERIT).start();
      try (BufferedReader answer =
          new BufferedReader(new InputStreamReader(stty.getInputStream(), UTF_8))) {
        return answer.readLine();
      }
    } catch (IOException missing) {
      return null;
    }
  }
}
