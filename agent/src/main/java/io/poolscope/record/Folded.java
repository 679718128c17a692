package io.poolscope.record;

import io.poolscope.model.FoldedPools;
import io.poolscope.model.ImmutableFoldedPools;
import io.poolscope.model.Rejection;
import org.jspecify.annotations.Nullable;

/** The totals of ended pools that are no longer listed. Written under the pool table's lock. */
final class Folded {
  private final String name;
  private final String kind;
  private final @Nullable String createdAt;
  private final Tally tally = new Tally();
  private final long[] rejected = new long[Rejections.OUTCOMES.length];
  private long pools;
  private long failed;

  Folded(String name, String kind, @Nullable String createdAt) {
    this.name = name;
    this.kind = kind;
    this.createdAt = createdAt;
  }

  void add(PoolRecord pool) {
    pools++;
    tally.add(pool.tally());
    failed += pool.failures.failedTasks();
    for (Rejection outcome : Rejections.OUTCOMES) {
      rejected[outcome.ordinal()] += pool.rejections.settled(outcome);
    }
  }

  FoldedPools describe() {
    ImmutableFoldedPools.Builder totals =
        ImmutableFoldedPools.builder()
            .name(name)
            .kind(kind)
            .createdAt(createdAt)
            .pools(pools)
            .started(tally.started())
            .exited(tally.exited())
            .startFailures(tally.startFailures())
            .timeouts(tally.timeouts())
            .completed(tally.tasks())
            .failed(failed);
    for (Rejection outcome : Rejections.OUTCOMES) {
      if (rejected[outcome.ordinal()] > 0) {
        totals.putRejected(outcome, rejected[outcome.ordinal()]);
      }
    }
    return totals.build();
  }
}
