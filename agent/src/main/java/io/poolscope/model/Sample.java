package io.poolscope.model;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import org.immutables.value.Value;

/**
 * One period of a pool. Counts are for that period alone; what the pool does not observe is zero
 * here.
 */
@Value.Immutable
@JsonDeserialize(as = ImmutableSample.class)
public interface Sample {
  /** When the period ended. */
  long at();

  /** How long it was. */
  long millis();

  @Value.Default
  default int live() {
    return 0;
  }

  /** The most workers that were busy at once. */
  @Value.Default
  default int busy() {
    return 0;
  }

  @Value.Default
  default int queued() {
    return 0;
  }

  @Value.Default
  default long completed() {
    return 0;
  }

  @Value.Default
  default long started() {
    return 0;
  }

  /** Keep-alive exits. */
  @Value.Default
  default long retired() {
    return 0;
  }

  /** Abrupt exits. */
  @Value.Default
  default long died() {
    return 0;
  }

  /** Exits for any reason. */
  @Value.Default
  default long exited() {
    return 0;
  }

  @Value.Default
  default long timeouts() {
    return 0;
  }

  /** Rejections that were not requeued. */
  @Value.Default
  default long rejected() {
    return 0;
  }

  /** The mean wait of the tasks that started. */
  @Value.Default
  default double waitMillis() {
    return 0;
  }

  /** The mean run time of the tasks that ended. */
  @Value.Default
  default double runMillis() {
    return 0;
  }
}
