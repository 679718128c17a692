package io.poolscope.workloads.host;

import io.poolscope.pool.ThreadPool;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Loads the woven classes for the first time, from many threads at once. */
public final class ColdStart extends Thread implements Callable<Integer> {
  private static final int WAYS = 8;
  private static final AtomicInteger ARRIVED = new AtomicInteger();
  private static final AtomicInteger ANSWERS = new AtomicInteger();

  private final int way;

  private ColdStart(int way) {
    this.way = way;
  }

  /** No lambdas or latches, which would load much of the JDK beforehand. */
  public static void main(String[] arguments) throws InterruptedException {
    Thread[] threads = new Thread[WAYS];
    for (int i = 0; i < WAYS; i++) {
      threads[i] = new ColdStart((i + Integer.parseInt(arguments[0])) % WAYS);
      threads[i].start();
    }
    for (Thread thread : threads) {
      thread.join();
    }
    System.out.println("answers=" + ANSWERS + " ");
  }

  @Override
  public void run() {
    ARRIVED.incrementAndGet();
    while (ARRIVED.get() < WAYS) {
      Thread.yield();
    }
    try {
      ExecutorService pool = pool();
      ANSWERS.addAndGet(pool.submit((Callable<Integer>) this).get());
      pool.shutdown();
    } catch (InterruptedException | ExecutionException failure) {
      throw new IllegalStateException(failure);
    }
  }

  @Override
  public Integer call() {
    CompletableFuture<Integer> answer = new CompletableFuture<>();
    answer.complete(1);
    return answer.join();
  }

  private ExecutorService pool() {
    switch (way / 2) {
      case 0:
        return Executors.newCachedThreadPool();
      case 1:
        return Executors.newScheduledThreadPool(1);
      case 2:
        return Executors.newWorkStealingPool(1);
      default:
        return Bundled.pool();
    }
  }

  /** Apart, so that verifying the class above does not load the pool. */
  private static final class Bundled {
    static ExecutorService pool() {
      return new ThreadPool(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>());
    }
  }
}
