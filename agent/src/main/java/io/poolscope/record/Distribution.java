package io.poolscope.record;

import io.poolscope.model.ImmutableLatency;
import io.poolscope.model.Latency;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Times since the start and in the last minute. For one thread at a time. */
final class Distribution {
  /** The last minute is this many slices, of which the newest is still filling. */
  static final int SLICES = 4;

  private final Summary total = new Summary();
  private final @Nullable Summary[] slices = new Summary[SLICES];
  private int newest;
  private long periodCount;
  private double periodNanos;

  /** Percentiles to within 3%, with the exact mean and maximum. */
  private static final class Summary {
    private static final long FINEST_NANOS = 64;

    final Histogram histogram = new Histogram(FINEST_NANOS, 2 * FINEST_NANOS, 1);
    double sum;
    long min = Long.MAX_VALUE;
    long max;

    Summary() {
      histogram.setAutoResize(true);
    }

    void add(long nanos, long weight) {
      histogram.recordValueWithCount(nanos, weight);
      sum += (double) nanos * weight;
      min = Math.min(min, nanos);
      max = Math.max(max, nanos);
    }

    @Nullable Latency latency() {
      long count = histogram.getTotalCount();
      if (count == 0) {
        return null;
      }
      return ImmutableLatency.builder()
          .count(count)
          .meanMillis(sum / count / Clock.MILLISECOND)
          .p50Millis(percentile(50))
          .p99Millis(percentile(99))
          .maxMillis(Clock.toMillis(max))
          .build();
    }

    private double percentile(double rank) {
      long middleOfBucket = histogram.medianEquivalentValue(histogram.getValueAtPercentile(rank));
      return Clock.toMillis(Math.max(min, Math.min(max, middleOfBucket)));
    }
  }

  void add(long nanos, long weight) {
    long time = Math.max(0, nanos);
    Summary slice = slices[newest];
    if (slice == null) {
      slice = new Summary();
      slices[newest] = slice;
    }
    slice.add(time, weight);
    total.add(time, weight);
    periodCount += weight;
    periodNanos += (double) time * weight;
  }

  /** Forgets the oldest slice. A pool at work gets the next one now, not on its own threads. */
  void rotate() {
    Summary closing = slices[newest];
    newest = (newest + 1) % SLICES;
    Summary opening = null;
    if (closing != null && closing.histogram.getTotalCount() > 0) {
      opening = new Summary();
      opening.histogram.recordValue(closing.max);
      opening.histogram.reset();
    }
    slices[newest] = opening;
  }

  @Nullable Latency sinceStart() {
    return total.latency();
  }

  @Nullable Latency lastMinute() {
    Summary minute = new Summary();
    for (Summary slice : slices) {
      if (slice != null) {
        minute.histogram.add(slice.histogram);
        minute.sum += slice.sum;
        minute.min = Math.min(minute.min, slice.min);
        minute.max = Math.max(minute.max, slice.max);
      }
    }
    return minute.latency();
  }

  /** The mean since the last call. */
  double takePeriodMeanMillis() {
    double mean = periodCount == 0 ? 0 : periodNanos / periodCount / Clock.MILLISECOND;
    periodCount = 0;
    periodNanos = 0;
    return mean;
  }
}
