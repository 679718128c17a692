package io.poolscope.workloads.host;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** The ways in which a workload waits. */
public final class Cue {
  private static final BufferedReader TEST =
      new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));

  private Cue() {}

  /** Prints the line, and waits for the test to answer. */
  public static void report(String line) throws IOException {
    System.out.println(line);
    TEST.readLine();
  }

  public static void until(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      LockSupport.parkNanos(1_000_000);
    }
  }

  /** An interrupt ends the wait too. */
  public static void await(CountDownLatch latch) {
    try {
      latch.await();
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }
}
