package io.poolscope.model;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import java.util.List;
import org.immutables.value.Value;
import org.jspecify.annotations.Nullable;

/** Workers that had the same stack. */
@Value.Immutable
@JsonDeserialize(as = ImmutableStackGroup.class)
public interface StackGroup {
  List<Long> workers();

  /** A {@link Thread.State}. */
  String threadState();

  @Nullable String taskType();

  /** The topmost frame outside the JDK. */
  @Nullable String site();

  List<String> frames();

  /** If they wait for a future: the pool in which its task is queued or running. */
  @Nullable Long waitsForPool();

  /** The type of that task. */
  @Nullable String waitsForTask();
}
