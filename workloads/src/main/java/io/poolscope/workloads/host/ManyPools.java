package io.poolscope.workloads.host;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Makes pool after pool, and either shuts each down or just drops it. Some get a task. */
public final class ManyPools {
  public static final int POOLS = 200_000;

  private ManyPools() {}

  public static void main(String[] arguments) throws Exception {
    boolean shutDown = Boolean.parseBoolean(arguments[0]);
    ThreadFactory threads = new ThreadCensus("brief");
    for (int i = 0; i < POOLS; i++) {
      ExecutorService pool =
          new ThreadPoolExecutor(
              0, 1, 1, TimeUnit.MILLISECONDS, new LinkedBlockingQueue<>(), threads);
      if (i % 50 == 0) {
        pool.execute(() -> {});
      }
      if (shutDown) {
        pool.shutdown();
      }
    }
    Cue.report("finished");
  }
}
