package io.poolscope.model;

import org.immutables.value.Value;

/**
 * The recent demand for workers, to be replayed under other settings. Both arrays ascend and cover
 * the time from {@link #from} on.
 */
@Value.Immutable
@SuppressWarnings("immutables:from") // The attribute takes the name of a copy method we do not use.
public interface Turnover {
  long from();

  /** When a worker had to be started for a task. */
  long[] starts();

  /** When a worker exited for being idle. It had then been idle for the keep-alive. */
  long[] retirements();
}
