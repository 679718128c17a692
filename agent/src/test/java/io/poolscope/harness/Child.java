package io.poolscope.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.awaitility.core.ConditionFactory;
import org.awaitility.core.ConditionTimeoutException;

/** A process that a test has started, with its output. Closing it kills it. */
public final class Child implements AutoCloseable {
  /** Only ever reached by a failing test, so it can allow for a starved machine. */
  private static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("patience", 120));

  private final Process process;
  private final Path out;
  private final Path err;

  public Child(ProcessBuilder builder) {
    try {
      out = Files.createTempFile("child", ".out");
      err = Files.createTempFile("child", ".err");
      process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits on a condition. */
  public static ConditionFactory eventually() {
    return await()
        .atMost(PATIENCE)
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(100))
        .pollInSameThread();
  }

  public long pid() {
    return process.pid();
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  public String stdout() {
    return read(out);
  }

  public String stderr() {
    return read(err);
  }

  /** Waits for the pattern on standard output. */
  public Matcher awaitOut(String regex) {
    return awaitMatch(this::stdout, regex);
  }

  public Matcher awaitErr(String regex) {
    return awaitMatch(this::stderr, regex);
  }

  /** Waits for a line on standard output that holds {@code name=NUMBER}. */
  public long count(String name) {
    return Long.parseLong(awaitOut("(?:^|\\s)" + Pattern.quote(name) + "=(-?\\d+)\\s").group(1));
  }

  /** The endpoint that the agent names in its log. */
  public Api api() {
    return new Api(URI.create(awaitErr("poolscope.*(http://[^/\\s]+:\\d+)\\D").group(1)));
  }

  /** Writes a line to standard input, on which workloads wait between their steps. */
  public void send(String line) {
    try {
      process.getOutputStream().write((line + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
    } catch (IOException e) {
      throw new UncheckedIOException(toString(), e);
    }
  }

  public int awaitExit() {
    waitUntil("an exit", () -> !process.isAlive());
    return process.exitValue();
  }

  /** Ends it as {@code kill} does, so that shutdown hooks run. */
  public int terminate() {
    process.toHandle().destroy();
    return awaitExit();
  }

  /** Ends it as {@code kill -9} does. */
  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    kill();
    out.toFile().delete();
    err.toFile().delete();
  }

  @Override
  public String toString() {
    return "stdout:\n" + stdout() + "\nstderr:\n" + stderr();
  }

  private Matcher awaitMatch(Supplier<String> text, String regex) {
    Pattern pattern = Pattern.compile(regex, Pattern.MULTILINE);
    waitUntil(regex, () -> !process.isAlive() || pattern.matcher(text.get()).find());
    Matcher matcher = pattern.matcher(text.get());
    if (!matcher.find()) {
      throw new AssertionError("exited without printing " + regex + "\n" + this);
    }
    return matcher;
  }

  private void waitUntil(String what, Supplier<Boolean> condition) {
    try {
      eventually().pollInterval(Duration.ofMillis(20)).until(condition::get);
    } catch (ConditionTimeoutException e) {
      throw new AssertionError("waited in vain for " + what + "\n" + this, e);
    }
  }

  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
