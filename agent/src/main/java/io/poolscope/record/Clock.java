package io.poolscope.record;

/** Nanoseconds since the agent was loaded. Unlike the wall clock, it never jumps. */
public final class Clock {
  public static final long MILLISECOND = 1_000_000;
  public static final long SECOND = 1_000 * MILLISECOND;

  private static final long ORIGIN_MILLIS = System.currentTimeMillis();
  private static final long ORIGIN_NANOS = System.nanoTime();

  /** Advances every few milliseconds while some pool is too busy to time each task. */
  static volatile int tick;

  private Clock() {}

  public static long now() {
    return System.nanoTime() - ORIGIN_NANOS;
  }

  public static long toEpochMillis(long time) {
    return ORIGIN_MILLIS + time / MILLISECOND;
  }

  public static double toMillis(long nanos) {
    return nanos / (double) MILLISECOND;
  }

  /** For the one ticking thread. */
  @SuppressWarnings("NonAtomicVolatileUpdate")
  public static void advanceTick() {
    tick++;
  }
}
