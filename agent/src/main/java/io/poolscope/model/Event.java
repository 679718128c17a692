package io.poolscope.model;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import org.immutables.value.Value;
import org.jspecify.annotations.Nullable;

/** One step in the life of a pool or a worker. */
@Value.Immutable
@JsonDeserialize(as = ImmutableEvent.class)
public interface Event {
  /** What happened. */
  enum Type implements Labelled {
    POOL_CREATED,
    POOL_CONFIGURED,
    POOL_SHUTDOWN,
    POOL_TERMINATED,
    WORKER_STARTED,
    WORKER_START_FAILED,
    WORKER_EXITED
  }

  /** Ascends from 1, across all pools. */
  long seq();

  long at();

  Type type();

  long pool();

  @Nullable Long worker();

  /** The worker's thread. */
  @Nullable String thread();

  /** The label of a start reason, an exit reason, a start fault or the state after a shutdown. */
  @Nullable String reason();

  /** The thread that caused it. */
  @Nullable String by();

  /** The frame that caused it. */
  @Nullable String site();

  /** For a changed setting, such as {@code core 4 -> 8}. */
  @Nullable String change();

  /** The worker whose exit started this one. */
  @Nullable Long replaces();

  @Nullable Long replacement();

  /** How many tasks the exiting worker had run. */
  @Nullable Long tasks();

  @Nullable String taskType();

  @Nullable Phase phase();

  @Nullable Thrown thrown();
}
