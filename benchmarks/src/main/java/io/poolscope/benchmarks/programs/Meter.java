package io.poolscope.benchmarks.programs;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** A program's measurements of itself, and its side of the talk with the benchmark. */
final class Meter {
  /** Does some work, and returns how many units that was. */
  interface Work {
    long run() throws Exception;
  }

  private Meter() {}

  static void print(String name, double value) {
    System.out.println(name + "=" + value);
  }

  /** Returns when the benchmark says so. */
  static void pause() throws IOException {
    System.out.println();
    if (System.in.read() < 0) {
      System.exit(1);
    }
  }

  /** Repeats the work for about that long, and returns the elapsed nanoseconds for a unit. */
  static double nanosEach(long millis, Work work) throws Exception {
    long began = System.nanoTime();
    long units = 0;
    while (System.nanoTime() - began < TimeUnit.MILLISECONDS.toNanos(millis)) {
      units += work.run();
    }
    return (System.nanoTime() - began) / (double) units;
  }

  /** By all live threads, the agent's among them. */
  static long allocatedBytes() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    return Arrays.stream(threads.getThreadAllocatedBytes(threads.getAllThreadIds())).sum();
  }

  /** What is left after a full collection. */
  static double retainedMib() {
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
            .map(java.lang.management.MemoryPoolMXBean::getCollectionUsage)
            .filter(Objects::nonNull)
            .mapToLong(java.lang.management.MemoryUsage::getUsed)
            .sum()
        / (1024.0 * 1024);
  }
}
