package io.poolscope.demo.launch;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ScenarioTest {
  @Test
  void aThreadPrefixPicksOutOneScenario() {
    for (Scenario scenario : Scenario.values()) {
      assertThat(Scenario.values())
          .filteredOn(other -> other.threadPrefix().startsWith(scenario.threadPrefix()))
          .containsExactly(scenario);
    }
  }
}
