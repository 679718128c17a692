package io.poolscope.workloads.host;

import io.poolscope.pool.ThreadPool;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Code for a class loader of its own, which leaves its classes wherever a pool can hold them. */
public final class Plugin implements Supplier<Runnable> {
  private static final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private static final class Backlog extends LinkedBlockingQueue<Runnable> {
    private static final long serialVersionUID = 1;
  }

  /** Uses and ends its own pools, and returns a failing task for one of the host's. */
  @Override
  public Runnable get() {
    ThreadCensus threads = new ThreadCensus("plugin");
    use(new ThreadPool(1, 1, 0, TimeUnit.SECONDS, new Backlog(), threads));
    use(
        new ThreadPoolExecutor(
            1, 1, 0, TimeUnit.SECONDS, new Backlog(), threads, (task, pool) -> {}) {});
    ScheduledExecutorService timers = Executors.newScheduledThreadPool(1, threads);
    Future<?> timer = timers.scheduleAtFixedRate(Plugin::fail, 0, 1, TimeUnit.SECONDS);
    Cue.until(timer::isDone);
    timers.shutdown();
    threads.awaitLive(0);
    return Plugin::fail;
  }

  private static void use(ExecutorService pool) {
    pool.execute(Plugin::fail);
    Future<?> unread = pool.submit(Plugin::fail);
    Cue.until(unread::isDone);
    pool.shutdown();
    Cue.until(pool::isTerminated);
  }

  private static void fail() {
    throw new Failure();
  }
}
