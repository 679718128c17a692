package io.poolscope.demo.healthy;

import io.poolscope.demo.Run;
import java.util.concurrent.ExecutorService;

/** Every worker runs one task for ever, and no other task waits. */
public final class EndlessConsumers {
  private static final int CONSUMERS = 4;

  private EndlessConsumers() {}

  public static void start(Run run) {
    ExecutorService pool = run.kind().create(run.fixed(CONSUMERS));
    for (int consumer = 0; consumer < CONSUMERS; consumer++) {
      pool.execute(() -> run.work(Long.MAX_VALUE));
    }
  }
}
