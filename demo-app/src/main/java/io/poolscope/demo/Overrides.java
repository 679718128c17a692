package io.poolscope.demo;

import org.jspecify.annotations.Nullable;

/** Settings from the command line that replace a scenario's own, to try what a finding suggests. */
public final class Overrides {
  final @Nullable Integer core;
  final @Nullable Long keepAliveMillis;

  /** Null leaves that setting to the scenario. */
  public Overrides(@Nullable Integer core, @Nullable Long keepAliveMillis) {
    this.core = core;
    this.keepAliveMillis = keepAliveMillis;
  }
}
