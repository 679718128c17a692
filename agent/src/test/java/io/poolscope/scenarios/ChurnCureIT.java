package io.poolscope.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import io.poolscope.demo.launch.Scenario;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The keep-alive that a finding suggests does what it promises, by the workload's own counts. */
class ChurnCureIT {
  private static final String SECONDS = "--seconds=10";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"jdk", "bundled"})
  void theSuggestedKeepAliveAvoidsThePredictedStarts(String pool) throws IOException {
    Map<Scenario, DemoRun> reruns = new LinkedHashMap<>();
    try (DemoRun first =
        new DemoRun(
            folder,
            pool,
            scenario -> scenario.rule().equals(Optional.of("thread-churn")),
            SECONDS)) {
      JsonNode dump = first.dumpAtExit();
      assertThat(DemoRun.warnings(dump)).hasSize(3);
      for (Scenario scenario : first.scenarios) {
        long suggested = evidence(dump, scenario, "suggestedKeepAliveMillis");
        reruns.put(
            scenario,
            new DemoRun(
                folder, pool, scenario::equals, SECONDS, "--keep-alive-millis=" + suggested));
      }
      for (Scenario scenario : first.scenarios) {
        assertThat(DemoRun.warnings(reruns.get(scenario).dumpAtExit())).isEmpty();
        long before = first.threadsStarted(scenario);
        long after = reruns.get(scenario).threadsStarted(scenario);
        long predicted = evidence(dump, scenario, "startsAvoided");
        System.out.printf(
            "%s on %s: %d starts, then %d; %d predicted to go%n",
            scenario.id(), pool, before, after, predicted);
        assertThat(after).as(scenario.id()).isLessThanOrEqualTo(before / 10);
        assertThat(before - after).as(scenario.id()).isCloseTo(predicted, withinPercentage(15));
      }
    } finally {
      reruns.values().forEach(DemoRun::close);
    }
  }

  private static long evidence(JsonNode dump, Scenario scenario, String name) {
    return DemoRun.warnings(dump).stream()
        .filter(warning -> DemoRun.concerns(warning, scenario))
        .findFirst()
        .orElseThrow()
        .get("evidence")
        .required(name)
        .asLong();
  }
}
