package io.poolscope.record;

import java.util.concurrent.atomic.AtomicIntegerArray;

/** A level that any thread moves, with its highest values. */
public final class Gauge {
  private static final int LEVEL = 0;
  private static final int RECENT_PEAK = 1;
  private static final int PEAK = 2;

  private final AtomicIntegerArray values = new AtomicIntegerArray(3);

  void increment() {
    reached(values.incrementAndGet(LEVEL));
  }

  void decrement() {
    values.decrementAndGet(LEVEL);
  }

  /** Notes a level that was seen some other way. */
  public void reached(int level) {
    raise(RECENT_PEAK, level);
    raise(PEAK, level);
  }

  public int level() {
    return values.get(LEVEL);
  }

  public int peak() {
    return values.get(PEAK);
  }

  /** The highest level since the last call. */
  public int takeRecentPeak() {
    return values.getAndSet(RECENT_PEAK, level());
  }

  private void raise(int index, int level) {
    int known = values.get(index);
    while (level > known && !values.compareAndSet(index, known, level)) {
      known = values.get(index);
    }
  }
}
