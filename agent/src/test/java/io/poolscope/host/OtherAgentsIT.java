package io.poolscope.host;

import static io.poolscope.host.Undisturbed.assertExactCounts;
import static io.poolscope.host.Undisturbed.assertNoAgentErrors;
import static io.poolscope.host.Undisturbed.assertQuietExit;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.poolscope.harness.Api;
import io.poolscope.harness.Built;
import io.poolscope.harness.Child;
import io.poolscope.harness.Fork;
import io.poolscope.harness.Libraries;
import io.poolscope.workloads.host.Crashes;
import io.poolscope.workloads.host.EarlyAgent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OtherAgentsIT {
  @TempDir Path files;

  @Test
  void adoptsThePoolOfAnAgentThatRanFirst() throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().putValue("Premain-Class", EarlyAgent.class.getName());
    Path jar = files.resolve("early.jar");
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();

    try (Child app = Fork.java().options("-javaagent:" + jar).agent().workload(EarlyAgent.class)) {
      assertExactCounts(app);
      JsonNode workers = app.api().pool("early").get("workers");
      assertThat(workers.get("started")).isEqualTo(Api.parse("{\"core\":1,\"adopted\":2}"));
      assertThat(workers.at("/exited/shutdown").asLong()).isEqualTo(app.count("early.ended"));
      assertNoAgentErrors(app);
      assertQuietExit(app);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void countsExactlyBesideOpenTelemetry(boolean oursFirst) {
    try (Child app =
        beside(
            oursFirst,
            "-javaagent:" + Libraries.classPath("opentelemetry-javaagent-2.34.0"),
            "-Dotel.traces.exporter=none",
            "-Dotel.metrics.exporter=none",
            "-Dotel.logs.exporter=none",
            "-Dotel.exporter.otlp.endpoint=http://127.0.0.1:9")) {
      assertExactCounts(app);
      assertNoAgentErrors(app);
      assertThat(app.stderr())
          .contains("opentelemetry-javaagent - version")
          .doesNotContain("\tat ");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void countsExactlyBesideJacoco(boolean oursFirst) {
    Path coverage = files.resolve("jacoco.exec");
    String jacoco = Libraries.classPath("org.jacoco.agent-0.8.16-runtime");
    try (Child app = beside(oursFirst, "-javaagent:" + jacoco + "=destfile=" + coverage)) {
      assertExactCounts(app);
      assertNoAgentErrors(app);
      assertQuietExit(app);
      assertThat(coverage)
          .content(java.nio.charset.StandardCharsets.ISO_8859_1)
          .contains("host/Crashes");
    }
  }

  @Test
  void countsOnceWhenGivenTwice() throws IOException {
    Path copy = Files.copy(Built.AGENT, files.resolve("copy.jar"));
    try (Child app =
        Fork.java().agent().agent().options("-javaagent:" + copy).workload(Crashes.class)) {
      assertExactCounts(app);
      assertNoAgentErrors(app);
      assertThat(app.stderr()).containsOnlyOnce("http://").contains("already running");
      assertQuietExit(app);
    }
  }

  private static Child beside(boolean oursFirst, String... other) {
    Fork fork = oursFirst ? Fork.java().agent().options(other) : Fork.java().options(other).agent();
    return fork.workload(Crashes.class);
  }
}
