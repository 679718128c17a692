package io.poolscope.benchmarks.programs;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Makes a pool, runs one task on it and ends, or stays idle if it has an argument. */
public final class Small implements Runnable {
  public static void main(String[] arguments) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(2);
    pool.submit(new Small()).get();
    if (arguments.length > 0) {
      Meter.pause();
    }
    pool.shutdown();
  }

  @Override
  public void run() {
    System.out.println("hello");
  }
}
