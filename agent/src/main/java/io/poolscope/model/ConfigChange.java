package io.poolscope.model;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import org.immutables.value.Value;

/** One setting that was changed at run time. */
@Value.Immutable
@SuppressWarnings("immutables:from") // The attribute takes the name of a copy method we do not use.
@JsonDeserialize(as = ImmutableConfigChange.class)
public interface ConfigChange {
  /** A property name of {@link Config}. */
  String setting();

  String from();

  String to();

  Call by();
}
