package io.poolscope.workloads.host;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Holds a task running and another queued, and tells the time whenever it is asked. */
public final class WallClock {
  private WallClock() {}

  public static void main(String[] arguments) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(1, new ThreadCensus("held"));
    for (int step = 0; step < 3; step++) {
      CountDownLatch released = new CountDownLatch(1);
      pool.execute(() -> Cue.await(released));
      Future<?> next = pool.submit(() -> {});
      Cue.report("clock" + step + "=" + System.currentTimeMillis());
      released.countDown();
      next.get();
    }
    Cue.report(Crashes.run());
  }
}
