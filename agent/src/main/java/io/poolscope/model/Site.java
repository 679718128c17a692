package io.poolscope.model;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import org.immutables.value.Value;

/** The pools that one place in the code has made. */
@Value.Immutable
@JsonDeserialize(as = ImmutableSite.class)
public interface Site {
  String createdAt();

  String kind();

  long created();

  /** Neither shut down nor collected. */
  long open();

  /** Workers alive in the open pools. */
  long liveWorkers();

  long firstCreatedAt();

  long lastCreatedAt();
}
