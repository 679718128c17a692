package io.poolscope.model;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import org.immutables.value.Value;
import org.jspecify.annotations.Nullable;

/** Who did something to a pool. */
@Value.Immutable
@JsonDeserialize(as = ImmutableCall.class)
public interface Call {
  long at();

  String thread();

  /** The first frame outside executors and frameworks. */
  @Nullable String site();
}
