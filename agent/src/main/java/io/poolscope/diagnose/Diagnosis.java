package io.poolscope.diagnose;

import io.poolscope.model.Finding;
import io.poolscope.model.ProbeStatus;
import io.poolscope.model.Snapshot;
import java.util.Collections;
import java.util.List;

/** Runs the rules and keeps their findings. For one thread at a time. */
public final class Diagnosis {
  /** Each entry is {@code RULE} or {@code RULE@POOLNAME}, with {@code *} as a wildcard. */
  public Diagnosis(List<String> ignored) {}

  /** All findings, active ones first, then the worst first. */
  public List<Finding> update(Snapshot snapshot) {
    return Collections.emptyList();
  }

  /** Sentences on the rules whose probes are off or have failed. */
  public List<String> notObserved(List<ProbeStatus> probes) {
    return Collections.emptyList();
  }
}
