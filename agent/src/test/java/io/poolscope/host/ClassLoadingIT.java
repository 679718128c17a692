package io.poolscope.host;

import static io.poolscope.host.Undisturbed.askForEverything;
import static io.poolscope.host.Undisturbed.assertExactCounts;
import static io.poolscope.host.Undisturbed.assertNoAgentErrors;
import static io.poolscope.host.Undisturbed.assertQuietExit;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.poolscope.harness.Api;
import io.poolscope.harness.Built;
import io.poolscope.harness.Child;
import io.poolscope.harness.Fork;
import io.poolscope.harness.Jdk;
import io.poolscope.pool.ThreadPool;
import io.poolscope.workloads.host.BothPools;
import io.poolscope.workloads.host.ColdStart;
import io.poolscope.workloads.host.Plugins;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ClassLoadingIT {
  /** The JVM's log of exceptions also shows those that were caught. */
  @ParameterizedTest
  @EnumSource
  void twentyColdStartsMeetNoCircularity(Jdk jdk) {
    String logExceptions = jdk == Jdk.JDK8 ? "-XX:+TraceExceptions" : "-Xlog:exceptions";
    for (int start = 0; start < 20; start += 2) {
      try (Child one = coldStart(jdk, logExceptions, start);
          Child other = coldStart(jdk, logExceptions, start + 1)) {
        for (Child app : List.of(one, other)) {
          assertThat(app.awaitExit()).as("%s", app).isZero();
          assertThat(app.stdout()).contains("answers=8 ").doesNotContain("ClassCircularityError");
          assertThat(app.stderr()).hasLineCount(1).contains("watching");
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"JDK8", "JDK25"})
  void poolsInStrictLoadersAreSeenAndTheLoadersCollected(Jdk jdk) {
    try (Child app = Fork.on(jdk).agent().workload(Plugins.class)) {
      long loaders = app.count("loaded");
      askForEverything(app);
      app.send("");
      assertThat(app.count("collected")).isEqualTo(loaders);

      List<JsonNode> bundled = Api.where(app.api().snapshot().get("pools"), "kind", "bundled");
      assertThat(bundled).hasSize((int) loaders);
      for (JsonNode pool : bundled) {
        assertThat(pool.at("/workers/exited"))
            .isEqualTo(Api.parse("{\"abrupt\":1,\"shutdown\":1}"));
        assertThat(pool.at("/failures/0/thrown/class").asText()).endsWith("Plugin$Failure");
      }
      assertNoAgentErrors(app);
      assertQuietExit(app);
    }
  }

  /** Renames a method or a field, in a copy of the class that comes first on the class path. */
  @ParameterizedTest
  @CsvSource({"getTask, getWork", "keepAliveTime, idleLimitTime"})
  void aChangedPoolClassFailsItsProbeAlone(String member, String renamed, @TempDir Path changed)
      throws IOException {
    String resource = ThreadPool.class.getName().replace('.', '/') + ".class";
    try (InputStream original = ClassLoader.getSystemResourceAsStream(resource)) {
      Files.createDirectories(changed.resolve(resource).getParent());
      String bytes = new String(original.readAllBytes(), ISO_8859_1);
      Files.writeString(changed.resolve(resource), bytes.replace(member, renamed), ISO_8859_1);
    }
    String classPath = changed + File.pathSeparator + Built.WORKLOADS;
    try (Child app = Fork.java().agent().start("-cp", classPath, BothPools.class.getName())) {
      assertThat(app.count("answer")).isEqualTo(42);
      assertExactCounts(app);
      JsonNode failed = Api.only(app.api().snapshot().get("probes"), "state", "failed");
      assertThat(failed.get("name").asText()).isEqualTo("bundled");
      assertThat(failed.get("detail").asText()).contains(member);
      app.awaitErr("the bundled probe failed");
      assertQuietExit(app);
    }
  }

  private static Child coldStart(Jdk jdk, String logExceptions, int order) {
    return Fork.on(jdk)
        .agent("port=off")
        .options(logExceptions)
        .workload(ColdStart.class, Integer.toString(order));
  }
}
