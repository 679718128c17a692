package io.poolscope.workloads.host;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/** A factory of daemon threads that counts those which ran, and those which have ended. */
public final class ThreadCensus implements ThreadFactory {
  private final AtomicInteger started = new AtomicInteger();
  private final AtomicInteger ended = new AtomicInteger();
  private final AtomicInteger made = new AtomicInteger();
  private final String name;

  public ThreadCensus(String name) {
    this.name = name;
  }

  @Override
  public Thread newThread(Runnable body) {
    Runnable counted =
        () -> {
          started.incrementAndGet();
          try {
            body.run();
          } finally {
            ended.incrementAndGet();
          }
        };
    Thread thread = new Thread(counted, name + "-" + made.incrementAndGet());
    thread.setDaemon(true);
    thread.setUncaughtExceptionHandler((dead, thrown) -> {});
    return thread;
  }

  public int live() {
    int gone = ended.get();
    return started.get() - gone;
  }

  public void awaitLive(int count) {
    Cue.until(() -> live() == count);
  }

  /** As in {@code orders.started=3 orders.ended=3}. */
  @Override
  public String toString() {
    return name + ".started=" + started + " " + name + ".ended=" + ended;
  }
}
