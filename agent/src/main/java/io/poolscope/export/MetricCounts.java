package io.poolscope.export;

import io.poolscope.model.ExitReason;
import io.poolscope.model.FoldedPools;
import io.poolscope.model.Labelled;
import io.poolscope.model.Latency;
import io.poolscope.model.Pool;
import io.poolscope.model.Rejection;
import io.poolscope.model.StartReason;
import io.poolscope.model.Tasks;
import io.poolscope.model.Workers;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All the counters of one pool or one label, in a row. NaN stands for "not observed". */
final class MetricCounts {
  /** A counter, and the constants that split it into several series. */
  enum Counter {
    /** Has no series: it tells which folded totals have taken in a pool. */
    POOLS,
    STARTED(StartReason.values()),
    EXITED(ExitReason.values()),
    START_FAILURES,
    TIMEOUTS,
    COMPLETED,
    FAILED,
    REJECTED(Rejection.values()),
    WAIT_COUNT,
    WAIT_SECONDS,
    RUN_COUNT,
    RUN_SECONDS;

    @SuppressWarnings("ImmutableEnumChecker") // Never written.
    final Labelled[] parts;

    Counter(Labelled... parts) {
      this.parts = parts;
    }
  }

  /** Where each counter begins in the row; the last entry is the row's length. */
  private static final int[] OFFSETS = new int[Counter.values().length + 1];

  static {
    for (Counter counter : Counter.values()) {
      OFFSETS[counter.ordinal() + 1] =
          OFFSETS[counter.ordinal()] + Math.max(1, counter.parts.length);
    }
  }

  private final double[] row = new double[OFFSETS[OFFSETS.length - 1]];

  MetricCounts() {
    Arrays.fill(row, Double.NaN);
  }

  static MetricCounts of(Pool pool) {
    Workers workers = pool.workers();
    Tasks tasks = pool.tasks();
    return new MetricCounts()
        .with(Counter.POOLS, 1)
        .withParts(Counter.STARTED, workers.started())
        .withParts(Counter.EXITED, workers.exited())
        .with(Counter.START_FAILURES, workers.startFailures())
        .with(Counter.TIMEOUTS, workers.timeouts())
        .with(Counter.COMPLETED, tasks.completed())
        .with(Counter.FAILED, tasks.failed())
        .withParts(Counter.REJECTED, tasks.rejected())
        .withTimes(Counter.WAIT_COUNT, Counter.WAIT_SECONDS, tasks.waitTime())
        .withTimes(Counter.RUN_COUNT, Counter.RUN_SECONDS, tasks.runTime());
  }

  /** In folded totals, a zero may stand for what those pools did not observe. */
  static MetricCounts of(FoldedPools folded) {
    return new MetricCounts()
        .with(Counter.POOLS, folded.pools())
        .withParts(Counter.STARTED, folded.started())
        .withParts(Counter.EXITED, folded.exited())
        .with(Counter.START_FAILURES, folded.startFailures())
        .with(Counter.TIMEOUTS, unlessZero(folded.timeouts()))
        .with(Counter.COMPLETED, unlessZero(folded.completed()))
        .with(Counter.FAILED, unlessZero(folded.failed()))
        .withParts(Counter.REJECTED, folded.rejected().isEmpty() ? null : folded.rejected());
  }

  double get(Counter counter, int part) {
    return row[OFFSETS[counter.ordinal()] + part];
  }

  /** Rises to the newer counts where they are higher, and returns by how much. */
  MetricCounts raiseTo(MetricCounts newer) {
    MetricCounts gain = new MetricCounts();
    for (int i = 0; i < row.length; i++) {
      gain.row[i] = Math.max(0, newer.row[i] - orZero(row[i]));
    }
    add(gain);
    return gain;
  }

  void add(MetricCounts other) {
    for (int i = 0; i < row.length; i++) {
      if (!Double.isNaN(other.row[i])) {
        row[i] = orZero(row[i]) + other.row[i];
      }
    }
  }

  /** Takes from both rows what they have in common. */
  void cancel(MetricCounts other) {
    for (int i = 0; i < row.length; i++) {
      double common = orZero(Math.min(row[i], other.row[i]));
      row[i] -= common;
      other.row[i] -= common;
    }
  }

  private MetricCounts with(Counter counter, @Nullable Number value) {
    row[OFFSETS[counter.ordinal()]] = value == null ? Double.NaN : value.doubleValue();
    return this;
  }

  /** Absent parts are zero, so that a rate sees a reason's very first step. */
  private MetricCounts withParts(Counter counter, @Nullable Map<? extends Labelled, Long> counts) {
    for (int part = 0; counts != null && part < counter.parts.length; part++) {
      row[OFFSETS[counter.ordinal()] + part] = counts.getOrDefault(counter.parts[part], 0L);
    }
    return this;
  }

  private MetricCounts withTimes(Counter count, Counter seconds, @Nullable Latency times) {
    return times == null
        ? this
        : with(count, times.count()).with(seconds, times.count() * times.meanMillis() / 1000);
  }

  private static @Nullable Long unlessZero(long count) {
    return count == 0 ? null : Long.valueOf(count);
  }

  private static double orZero(double value) {
    return Double.isNaN(value) ? 0 : value;
  }
}
