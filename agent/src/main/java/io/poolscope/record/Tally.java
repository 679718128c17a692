package io.poolscope.record;

import io.poolscope.model.ExitReason;
import io.poolscope.model.StartReason;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/** A pool's counters at one moment, or the sum of several pools'. */
public final class Tally {
  private static final StartReason[] STARTS = StartReason.values();
  private static final ExitReason[] EXITS = ExitReason.values();

  // Indexes into the counters, which begin with one for each start reason.
  static final int EXITED = STARTS.length;
  static final int START_FAILURES = EXITED + EXITS.length;
  static final int TASKS = START_FAILURES + 1;
  static final int TIMEOUTS = TASKS + 1;
  static final int SIZE = TIMEOUTS + 1;

  final long[] counters = new long[SIZE];

  public Map<StartReason, Long> started() {
    return byReason(STARTS, 0);
  }

  public Map<ExitReason, Long> exited() {
    return byReason(EXITS, EXITED);
  }

  public long starts() {
    return sum(0, EXITED);
  }

  public long starts(StartReason reason) {
    return counters[reason.ordinal()];
  }

  public long exits() {
    return sum(EXITED, START_FAILURES);
  }

  public long exits(ExitReason reason) {
    return counters[EXITED + reason.ordinal()];
  }

  public long live() {
    return starts() - exits();
  }

  public long startFailures() {
    return counters[START_FAILURES];
  }

  public long tasks() {
    return counters[TASKS];
  }

  public long timeouts() {
    return counters[TIMEOUTS];
  }

  public boolean sameAs(Tally other) {
    return Arrays.equals(counters, other.counters);
  }

  /** A reading misses a worker's counts while it hands them to the pool, and must not go back. */
  public void raiseTo(Tally earlier) {
    for (int i = 0; i < SIZE; i++) {
      counters[i] = Math.max(counters[i], earlier.counters[i]);
    }
  }

  void add(Tally other) {
    for (int i = 0; i < SIZE; i++) {
      counters[i] += other.counters[i];
    }
  }

  private long sum(int from, int to) {
    long sum = 0;
    for (int i = from; i < to; i++) {
      sum += counters[i];
    }
    return sum;
  }

  private <R> Map<R, Long> byReason(R[] reasons, int offset) {
    Map<R, Long> counts = new LinkedHashMap<>();
    for (int i = 0; i < reasons.length; i++) {
      if (counters[offset + i] > 0) {
        counts.put(reasons[i], counters[offset + i]);
      }
    }
    return counts;
  }
}
