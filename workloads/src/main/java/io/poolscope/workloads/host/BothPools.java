package io.poolscope.workloads.host;

import io.poolscope.pool.ThreadPool;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** Uses the bundled pool, and then the JDK's. */
public final class BothPools {
  private BothPools() {}

  public static void main(String[] arguments) throws Exception {
    ThreadFactory threads = new ThreadCensus("bundled");
    ExecutorService pool =
        new ThreadPool(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), threads);
    Cue.report("answer=" + pool.submit(() -> 42).get() + " " + Crashes.run());
  }
}
