package io.poolscope.model;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import org.immutables.value.Value;

/** A distribution of times. */
@Value.Immutable
@JsonDeserialize(as = ImmutableLatency.class)
public interface Latency {
  long count();

  double meanMillis();

  double p50Millis();

  double p99Millis();

  double maxMillis();
}
