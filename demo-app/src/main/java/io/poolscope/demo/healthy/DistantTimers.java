package io.poolscope.demo.healthy;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.poolscope.demo.Run;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** A long queue that is no backlog, because nothing in it is due. */
public final class DistantTimers {
  private DistantTimers() {}

  public static void start(Run run) {
    ScheduledThreadPoolExecutor scheduler = new ScheduledThreadPoolExecutor(1, run.threads());
    for (int reminder = 0; reminder < 5_000; reminder++) {
      scheduler.schedule(() -> run.work(0), 3_600 + reminder, SECONDS);
    }
  }
}
