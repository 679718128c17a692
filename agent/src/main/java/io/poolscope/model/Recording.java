package io.poolscope.model;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the agent has seen. Each answer holds everything recorded before the call. Only the agent's
 * own threads may call it.
 */
public interface Recording {
  /** Without events and pool details. */
  Snapshot snapshot();

  /** With events and pool details. */
  Snapshot dump();

  /** One pool with its details, or null if it is not listed. */
  @Nullable Pool pool(long id);

  EventPage events(@Nullable Long pool, @Nullable Long worker, long after, int limit);

  /**
   * Processes what has been recorded so far, and returns the findings as of the last diagnosis.
   * Cheap.
   */
  List<Finding> catchUp();

  /** Hands each later event to the listener, in order. The listener must not block. */
  void subscribe(Consumer<Event> listener);
}
