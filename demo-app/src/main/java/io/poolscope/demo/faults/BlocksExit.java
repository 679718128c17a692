package io.poolscope.demo.faults;

import io.poolscope.demo.Run;
import java.util.concurrent.ExecutorService;

/** The work is done and main returns, but two idle workers keep the JVM alive. */
public final class BlocksExit {
  private BlocksExit() {}

  public static void start(Run run) {
    ExecutorService pool = run.kind().create(run.fixed(2));
    pool.execute(() -> run.work(10));
    pool.execute(() -> run.work(10));
    if (run.cured()) {
      pool.shutdown();
    }
  }
}
