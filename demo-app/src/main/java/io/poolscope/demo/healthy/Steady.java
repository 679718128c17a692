package io.poolscope.demo.healthy;

import io.poolscope.demo.Run;
import java.util.concurrent.ExecutorService;

/** A pool that fits its load. */
public final class Steady {
  private Steady() {}

  public static void start(Run run) {
    ExecutorService pool = run.kind().create(run.fixed(4));
    run.every(10, () -> pool.execute(() -> run.work(15)));
  }
}
