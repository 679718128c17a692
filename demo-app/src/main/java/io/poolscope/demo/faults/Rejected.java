package io.poolscope.demo.faults;

import io.poolscope.demo.PoolSettings;
import io.poolscope.demo.Run;
import java.util.concurrent.ExecutorService;

/** Five callers share two workers, and the handler drops the rest, whose futures never finish. */
public final class Rejected {
  private static final int CALLERS = 5;

  private Rejected() {}

  public static void start(Run run) {
    PoolSettings settings =
        run.cured() ? run.fixed(CALLERS) : run.sized(0, 2).withHandoff().onRejection(dropped -> {});
    ExecutorService pool = run.kind().create(settings);
    for (int caller = 0; caller < CALLERS; caller++) {
      run.every(1_000, () -> pool.submit(() -> run.work(200)));
    }
  }
}
