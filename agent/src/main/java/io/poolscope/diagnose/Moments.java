package io.poolscope.diagnose;

/** Tells something that keeps happening from a burst, given its times in ascending order. */
final class Moments {
  private int added;
  private long first;
  private long last;
  private int seconds;
  private long secondBegan;
  private int beforeThatSecond;

  void add(long at) {
    if (added == 0) {
      first = at;
    }
    if (added == 0 || at - secondBegan >= 1000) {
      seconds++;
      secondBegan = at;
      beforeThatSecond = added;
    }
    last = at;
    added++;
  }

  long first() {
    return first;
  }

  long last() {
    return last;
  }

  /** In how many separate seconds it happened. */
  int seconds() {
    return seconds;
  }

  /** Leaves out the latest burst, which would count without the pause that belongs to it. */
  double perSecond() {
    return seconds > 1
        ? beforeThatSecond * 1000.0 / (secondBegan - first)
        : added * 1000.0 / Math.max(1, last - first);
  }

  /** Whether it has not been missing for much longer than it usually is. */
  boolean goesOn(long now) {
    return now - last <= Math.max(5000, 2 * (last - first) / Math.max(1, seconds - 1));
  }
}
