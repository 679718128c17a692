package io.poolscope.demo.faults;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.poolscope.demo.Run;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;

/** A periodic task throws on its fifth run, and the scheduler silently never runs it again. */
public final class PeriodicDied {
  private PeriodicDied() {}

  public static void start(Run run) {
    ScheduledThreadPoolExecutor scheduler = new ScheduledThreadPoolExecutor(1, run.threads());
    AtomicInteger renewals = new AtomicInteger();
    scheduler.scheduleAtFixedRate(
        () -> {
          try {
            renewLease(run, renewals.incrementAndGet());
          } catch (IllegalStateException failure) {
            if (!run.cured()) {
              throw failure;
            }
          }
        },
        0,
        50,
        MILLISECONDS);
  }

  private static void renewLease(Run run, int renewal) {
    run.work(0);
    if (renewal == 5) {
      throw new IllegalStateException("The lease server did not answer");
    }
  }
}
