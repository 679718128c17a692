package io.poolscope.demo.healthy;

import io.poolscope.demo.Run;
import java.util.concurrent.ExecutorService;

/** A new pool every second, which is no leak, because each is shut down. */
public final class ShortLivedPools {
  private ShortLivedPools() {}

  public static void start(Run run) {
    run.every(
        1_000,
        () -> {
          ExecutorService pool = run.kind().create(run.fixed(2));
          for (int file = 0; file < 4; file++) {
            pool.execute(() -> run.work(20));
          }
          pool.shutdown();
        });
  }
}
