package io.poolscope.launch;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.net.URISyntaxException;
import org.jspecify.annotations.Nullable;

/** Hands each way of starting the jar over to the code in the isolated class loader. */
public final class Launcher {
  /** One for the JVM's life, so that attaching again and again loads nothing twice. */
  private static @Nullable ClassLoader isolated;

  private Launcher() {}

  public static void premain(@Nullable String arguments, Instrumentation instrumentation) {
    runAgent("premain", arguments, instrumentation);
  }

  public static void agentmain(@Nullable String arguments, Instrumentation instrumentation) {
    runAgent("agentmain", arguments, instrumentation);
  }

  public static void main(String[] arguments) throws Exception {
    Class.forName("io.poolscope.cli.Main", true, isolatedLoader())
        .getMethod("main", String[].class)
        .invoke(null, (Object) arguments);
  }

  private static void runAgent(
      String entry, @Nullable String arguments, Instrumentation instrumentation) {
    try {
      Class.forName("io.poolscope.agent.Agent", true, isolatedLoader())
          .getMethod(entry, String.class, Instrumentation.class)
          .invoke(null, arguments, instrumentation);
    } catch (Throwable failure) {
      // Anything that left premain would abort the JVM.
      Throwable cause = failure;
      while (cause instanceof InvocationTargetException) {
        cause = cause.getCause();
      }
      System.err.println(
          "poolscope could not start, and the application runs without it: " + cause);
    }
  }

  private static synchronized ClassLoader isolatedLoader() throws IOException, URISyntaxException {
    if (isolated == null) {
      isolated =
          new IsolatedLoader(Launcher.class.getProtectionDomain().getCodeSource().getLocation());
    }
    return isolated;
  }
}
