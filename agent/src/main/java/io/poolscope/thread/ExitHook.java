package io.poolscope.thread;

/** A shutdown hook that can be added and removed even while the JVM exits. */
public final class ExitHook {
  private final Thread thread;

  /** The JVM waits for the body, so it must bound its own time. */
  public ExitHook(String role, Runnable body) {
    thread = Daemons.create(role + "-exit", body);
  }

  public void add() {
    try {
      Runtime.getRuntime().addShutdownHook(thread);
    } catch (IllegalStateException alreadyExiting) {
      // Attached to a JVM whose exit hangs: everything else still works.
    }
  }

  public void remove() {
    try {
      Runtime.getRuntime().removeShutdownHook(thread);
    } catch (IllegalStateException alreadyExiting) {
      // It runs or has run.
    }
  }
}
