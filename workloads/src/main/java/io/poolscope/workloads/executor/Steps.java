package io.poolscope.workloads.executor;

import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** The waiting that workloads do. */
final class Steps {
  private Steps() {}

  static void until(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      LockSupport.parkNanos(1_000_000);
    }
  }

  /** A task that holds its worker until the latch opens or the pool stops. */
  static Runnable heldBy(CountDownLatch latch) {
    return () -> {
      try {
        latch.await();
      } catch (InterruptedException stopped) {
        Thread.currentThread().interrupt();
      }
    };
  }

  static void work(long nanos) {
    long end = System.nanoTime() + nanos;
    for (long left = nanos; left > 0; left = end - System.nanoTime()) {
      LockSupport.parkNanos(left);
    }
  }

  /** Says that this step is reached, and waits for the test to send a line. */
  static void pause(String step) throws IOException {
    System.out.println(step);
    int read;
    do {
      read = System.in.read();
    } while (read != '\n' && read != -1);
  }
}
