package io.poolscope.host;

import static io.poolscope.host.Undisturbed.askForEverything;
import static io.poolscope.host.Undisturbed.assertExactCounts;
import static io.poolscope.host.Undisturbed.assertQuietExit;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.poolscope.harness.Child;
import io.poolscope.harness.Fork;
import io.poolscope.harness.Jdk;
import io.poolscope.harness.Libraries;
import io.poolscope.workloads.host.LateSettings;
import io.poolscope.workloads.host.OwnLibraries;
import io.poolscope.workloads.host.SameTasks;
import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import net.bytebuddy.ByteBuddy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The application keeps its own settings, objects and libraries. */
class OwnChoicesIT {
  @ParameterizedTest
  @EnumSource(names = {"JDK8", "JDK17", "JDK25"})
  void lateSettingsTakeEffect(Jdk jdk, @TempDir Path files) {
    try (Child app =
        Fork.on(jdk).agent("journal=" + files.resolve("journal")).workload(LateSettings.class)) {
      assertExactCounts(app);
      askForEverything(app);
      app.awaitErr("worker-died");
      assertQuietExit(app);
      assertThat(app.stdout().lines().skip(1))
          .containsExactly(
              "logs=true", "beans=true", "parallelism=13", "Thread-0", "pool-1-thread-1");
    }
  }

  @Test
  void tasksAreTheSameObjectsOnTheSameStack() {
    assertThat(sameWithAndWithout(Fork::java, SameTasks.class, "queued", "queued"))
        .contains("head true, removed true", "ran 1 run runWorker run ", "left true")
        .doesNotContain("false", "hashCode", "toString");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.7.36", "2.0.20"})
  void itSeesOnlyItsOwnLibraries(String slf4j) throws URISyntaxException {
    List<String> jars = new ArrayList<>();
    jars.add(Libraries.classPath("slf4j-api-" + slf4j, "slf4j-simple-" + slf4j));
    for (Class<?> type :
        List.of(ObjectMapper.class, JsonFactory.class, JsonValue.class, ByteBuddy.class)) {
      jars.add(
          Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString());
    }
    Supplier<Fork> fork =
        () ->
            Fork.java()
                .classPath(String.join(File.pathSeparator, jars))
                .options(
                    "-Dslf4j.provider=org.slf4j.simple.SimpleServiceProvider",
                    "-Dslf4j.internal.verbosity=ERROR",
                    "-Dorg.slf4j.simpleLogger.logFile=System.out",
                    "-Dorg.slf4j.simpleLogger.defaultLogLevel=error");
    assertThat(sameWithAndWithout(fork, OwnLibraries.class, "ready"))
        .contains("ERROR app - its own line", "jackson-databind", "byte-buddy");
  }

  @Test
  void itSeesNoLibrariesIfItHasNone() {
    assertThat(sameWithAndWithout(Fork::java, OwnLibraries.class, "ready"))
        .contains("no SLF4J")
        .doesNotContain(".jar");
  }

  /** Returns the output. The agent is put to work at each line where the workload waits. */
  private static String sameWithAndWithout(Supplier<Fork> fork, Class<?> main, String... pauses) {
    try (Child alone = fork.get().workload(main);
        Child watched = fork.get().agent().workload(main)) {
      StringBuilder printed = new StringBuilder();
      for (int i = 0; i < pauses.length; i++) {
        if (i > 0) {
          watched.send("");
        }
        watched.awaitOut(printed.append(pauses[i]).append("\\R").toString());
        askForEverything(watched);
        alone.send("");
      }
      assertQuietExit(watched);
      assertThat(alone.awaitExit()).as("%s", alone).isZero();
      assertThat(watched.stdout()).isEqualTo(alone.stdout());
      return watched.stdout();
    }
  }
}
