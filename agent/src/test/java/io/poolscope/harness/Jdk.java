package io.poolscope.harness;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.Arrays;

/** The JDKs that the agent supports. Each is the running one, or is named by JDKn_HOME. */
public enum Jdk {
  JDK8,
  JDK11,
  JDK17,
  JDK21,
  JDK25;

  /** The JDK that runs the tests. */
  public static Jdk current() {
    int running = Runtime.version().feature();
    return Arrays.stream(values())
        .filter(jdk -> jdk.version() <= running)
        .reduce((older, newer) -> newer)
        .orElseThrow();
  }

  public int version() {
    return Integer.parseInt(name().substring("JDK".length()));
  }

  /** Skips the calling test if this JDK is not installed. */
  public Path home() {
    String home =
        this == current() ? System.getProperty("java.home") : System.getenv(this + "_HOME");
    assumeTrue(home != null, () -> "set " + this + "_HOME to run this on JDK " + version());
    return Path.of(home);
  }

  public Path tool(String name) {
    return home().resolve("bin").resolve(name);
  }
}
