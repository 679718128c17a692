package io.poolscope.diagnose;

import static java.util.Objects.requireNonNull;

import io.poolscope.model.Latency;
import io.poolscope.model.Pool;
import io.poolscope.model.PoolDetail;
import io.poolscope.model.QueueKind;
import io.poolscope.model.Sample;
import io.poolscope.model.TaskType;
import io.poolscope.model.Worker;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a pool's present state. What was not observed counts as zero, on which no rule fires. */
final class Load {
  private Load() {}

  static long orZero(@Nullable Number value) {
    return value == null ? 0 : value.longValue();
  }

  static PoolDetail detail(Pool pool) {
    return requireNonNull(pool.detail(), "the rules need each pool's detail");
  }

  static long queued(Pool pool) {
    return orZero(pool.tasks().queued());
  }

  static long busy(Pool pool) {
    return orZero(pool.workers().busy());
  }

  static long core(Pool pool) {
    return orZero(pool.config().core());
  }

  static long max(Pool pool) {
    Integer max = pool.config().max();
    return max == null ? Integer.MAX_VALUE : max;
  }

  static boolean isScheduler(Pool pool) {
    return pool.config().queueKind() == QueueKind.DELAYED;
  }

  static boolean coreTimesOut(Pool pool) {
    return Boolean.TRUE.equals(pool.config().coreTimeout());
  }

  /** How long work has been waiting: the oldest task's age, or else since the queue was empty. */
  static long waitedMillis(Pool pool, long now) {
    if (queued(pool) == 0) {
      return 0;
    }
    Long oldest = pool.tasks().oldestQueuedMillis();
    if (oldest != null || isScheduler(pool)) {
      return orZero(oldest);
    }
    List<Sample> samples = detail(pool).history().fine();
    long since = now;
    for (int i = samples.size() - 1; i >= 0 && samples.get(i).queued() > 0; i--) {
      since = samples.get(i).at();
    }
    return now - since;
  }

  /** How long a task may run before it is unusual for this pool. */
  static long unusualMillis(Pool pool, long atLeast) {
    Latency run = pool.tasks().runTime();
    return run == null ? atLeast : Math.max(atLeast, Math.round(3 * run.p50Millis()));
  }

  static int workersIn(Pool pool, Worker.State state) {
    int workers = 0;
    for (Worker worker : detail(pool).liveWorkers()) {
      workers += worker.state() == state ? 1 : 0;
    }
    return workers;
  }

  /** How long the worker has been in its task; zero if it has none. */
  static long busyMillis(Worker worker, long now) {
    Long since = worker.stateSince();
    return worker.state() == Worker.State.BUSY && since != null ? now - since : 0;
  }

  /** The task type that has taken the most time. */
  static @Nullable String costliestType(Pool pool) {
    List<TaskType> types = pool.tasks().types();
    return types.isEmpty() ? null : types.get(0).name();
  }
}
