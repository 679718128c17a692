package io.poolscope.host;

import static io.poolscope.harness.Child.eventually;
import static io.poolscope.host.Undisturbed.assertNoAgentErrors;
import static io.poolscope.host.Undisturbed.assertQuietExit;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.poolscope.harness.Child;
import io.poolscope.harness.Fork;
import io.poolscope.harness.Jdk;
import io.poolscope.workloads.host.ManyPools;
import io.poolscope.workloads.host.VirtualCrowd;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CrowdsIT {
  @ParameterizedTest
  @EnumSource(names = {"JDK21", "JDK25"})
  void virtualThreadsDoNotStall(Jdk jdk) {
    try (Child app = Fork.on(jdk).agent().workload(VirtualCrowd.class)) {
      long tasks = VirtualCrowd.THREADS * VirtualCrowd.ROUNDS;
      assertThat(app.count("answers")).isEqualTo(tasks);
      eventually().until(() -> app.api().pool("shared").at("/tasks/completed").asLong() == tasks);
      assertNoAgentErrors(app);
      assertQuietExit(app);
    }
  }

  @ParameterizedTest(name = "shut down: {0}")
  @ValueSource(booleans = {true, false})
  void shortLivedPoolsFitASmallHeap(boolean shutDown) {
    try (Child app =
        Fork.java()
            .agent()
            .options("-Xmx48m", "-XX:+ExitOnOutOfMemoryError")
            .workload(ManyPools.class, Boolean.toString(shutDown))) {
      app.awaitOut("^finished");
      JsonNode snapshot = app.api().snapshot();
      assertThat(snapshot.at("/sites/0/created").asInt()).isEqualTo(ManyPools.POOLS);
      assertThat(snapshot.at("/agent/droppedEvents").asLong()).isPositive();
      assertNoAgentErrors(app);
      assertQuietExit(app);
    }
  }
}
