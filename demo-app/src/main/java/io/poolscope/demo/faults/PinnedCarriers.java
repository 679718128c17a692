package io.poolscope.demo.faults;

import io.poolscope.demo.Run;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/**
 * Virtual threads wait inside synchronized, which holds their carriers on JDK 21 to 23. The cure is
 * to wait outside it.
 */
public final class PinnedCarriers {
  private PinnedCarriers() {}

  public static void start(Run run) {
    Executor threads = virtualThreads();
    run.every(
        8000,
        () -> {
          for (int i = 0; i <= Runtime.getRuntime().availableProcessors(); i++) {
            Session session = new Session();
            threads.execute(run.cured() ? () -> run.work(4000) : () -> session.query(run));
          }
        });
  }

  private static Executor virtualThreads() {
    try {
      return (Executor) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    } catch (ReflectiveOperationException older) {
      throw new IllegalArgumentException("pinned-carriers needs JDK 21 or later.", older);
    }
  }

  private static final class Session {
    synchronized void query(Run run) {
      run.work(4000);
    }
  }
}
