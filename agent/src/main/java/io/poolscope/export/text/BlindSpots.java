package io.poolscope.export.text;

import io.poolscope.model.AgentHealth;
import io.poolscope.model.Pool;
import io.poolscope.model.ProbeStatus;
import io.poolscope.model.Snapshot;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a snapshot cannot tell, the gravest first. */
public final class BlindSpots {
  private BlindSpots() {}

  /** What went wrong in the agent, so that a fault may have been missed. */
  public static List<String> failures(Snapshot snapshot) {
    List<String> failures = new ArrayList<>();
    for (ProbeStatus probe : snapshot.probes()) {
      if (probe.state() == ProbeStatus.State.FAILED) {
        String why = probe.detail() == null ? "." : ": " + probe.detail();
        failures.add("The " + probe.name() + " probe failed" + why);
      }
    }
    AgentHealth agent = snapshot.agent();
    if (agent.errors() > 0) {
      String last = agent.lastError() == null ? "." : "; the last was " + agent.lastError();
      failures.add("The agent had " + Figures.counted(agent.errors(), "error") + last);
    }
    return failures;
  }

  /** As a list under one label, or a line that says there are none. */
  public static List<String> lines(Snapshot snapshot) {
    List<String> sentences = failures(snapshot);
    sentences.addAll(snapshot.notObserved());
    Map<String, List<Pool>> poolsByGap = new LinkedHashMap<>();
    for (Pool pool : snapshot.pools()) {
      for (String gap : pool.notObserved()) {
        poolsByGap.computeIfAbsent(gap, first -> new ArrayList<>()).add(pool);
      }
    }
    Map<List<Long>, List<String>> gapsByPools = new LinkedHashMap<>();
    Map<Long, String> names = new LinkedHashMap<>();
    poolsByGap.forEach(
        (gap, pools) -> {
          List<Long> ids = new ArrayList<>();
          pools.forEach(pool -> ids.add(pool.id()));
          names.put(ids.get(0), pools.get(0).name());
          gapsByPools.computeIfAbsent(ids, first -> new ArrayList<>()).add(gap);
        });
    gapsByPools.forEach(
        (ids, gaps) -> {
          String where = ids.size() == 1 ? names.get(ids.get(0)) : ids.size() + " pools";
          sentences.add("In " + where + ": " + String.join("; ", gaps) + ".");
        });
    List<String> lines = new ArrayList<>();
    for (String sentence : sentences) {
      lines.addAll(Cells.wrap(lines.isEmpty() ? "Not observed: " : "              ", sentence));
    }
    if (lines.isEmpty()) {
      lines.add("Not observed: nothing that the probes know of.");
    }
    return lines;
  }
}
