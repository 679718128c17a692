package io.poolscope.model;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import java.util.Map;
import org.immutables.value.Value;
import org.jspecify.annotations.Nullable;

/** The totals of ended pools with one name and creation site. */
@Value.Immutable
@JsonDeserialize(as = ImmutableFoldedPools.class)
public interface FoldedPools {
  String name();

  String kind();

  @Nullable String createdAt();

  long pools();

  Map<StartReason, Long> started();

  Map<ExitReason, Long> exited();

  long startFailures();

  long timeouts();

  long completed();

  long failed();

  Map<Rejection, Long> rejected();
}
