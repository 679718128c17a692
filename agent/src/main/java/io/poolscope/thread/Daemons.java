package io.poolscope.thread;

/** Makes and awaits the agent's threads. */
public final class Daemons {
  private Daemons() {}

  /**
   * An unstarted daemon named {@code poolscope-ROLE}. It sits in the JVM's own thread group, where
   * {@link Thread#activeCount} in the application does not count it.
   */
  public static Thread create(String role, Runnable body) {
    Thread thread = withoutInheritedLocals(Threads.rootGroup(), body, "poolscope-" + role);
    thread.setDaemon(true);
    thread.setPriority(Thread.NORM_PRIORITY);
    thread.setContextClassLoader(Daemons.class.getClassLoader());
    return thread;
  }

  /** Whether the thread ended in time. */
  public static boolean awaitEnd(Thread thread, long millis) {
    try {
      thread.join(millis);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
    return !thread.isAlive();
  }

  private static Thread withoutInheritedLocals(ThreadGroup group, Runnable body, String name) {
    try {
      return Thread.class
          .getConstructor(
              ThreadGroup.class, Runnable.class, String.class, long.class, boolean.class)
          .newInstance(group, body, name, 0L, false);
    } catch (ReflectiveOperationException onJava8) {
      return new Thread(group, body, name);
    }
  }
}
