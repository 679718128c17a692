package io.poolscope.cli;

import static io.poolscope.cli.Outcome.poolscope;
import static io.poolscope.cli.Outcome.poolscopeOn;
import static io.poolscope.cli.Outcome.program;
import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.harness.Child;
import io.poolscope.harness.Fork;
import io.poolscope.workloads.cli.IdleWorkers;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Each process is one that the test started, and each must come through unharmed. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "elsewhere, list attaches to every JVM")
class WrongProcessIT {
  @Test
  void aProgramThatIsNoJvmIsNotSignalled() {
    try (Child sleep = new Child(new ProcessBuilder("sleep", "600"))) {
      poolscope("attach", sleep.pid()).refused("(sleep) is not a HotSpot JVM", "list");
      assertThat(sleep.isAlive()).isTrue();
      sleep.kill();
      poolscope("attach", sleep.pid()).refused("there is no running process", "list");
    }
  }

  @Test
  void aThreadAStoppedJvmAndARuntimeWithoutTheApiAreExplained() {
    try (Child host = idle()) {
      String pid = "" + host.pid();
      String thread =
          Arrays.stream(new File("/proc/" + pid + "/task").list())
              .filter(id -> !id.equals(pid))
              .min(Comparator.comparing(Long::valueOf))
              .orElseThrow();
      poolscope("attach", thread).refused("is a thread of process " + pid);
      poolscopeOn(Fork.java().options("--limit-modules=java.base,java.instrument"), "attach", pid)
          .refused("has no attach API", "java of a JDK");

      program("sh", "-c", "kill -STOP " + pid).succeeded();
      poolscope("attach", pid).refused("is stopped", "kill -CONT " + pid);
      assertThat(poolscope("list").succeeded())
          .containsPattern("(?m)^" + pid + " .* no .*IdleWorkers \\(stopped\\)$");
      program("sh", "-c", "kill -CONT " + pid).succeeded();

      assertUndisturbed(host);
      assertThat(socket(host)).doesNotExist();
    }
  }

  @Test
  void disabledAttachIsExplainedWithoutAThreadDumpInTheHostsOutput() {
    try (Child host = idle("-XX:+DisableAttachMechanism", "-XX:-UsePerfData")) {
      poolscope("attach", host.pid()).refused("-XX:+DisableAttachMechanism", "-javaagent");
      assertUndisturbed(host);
    }
  }

  @Test
  void aJvmThatHandlesNoSignalsIsAttachedOnlyWhileItListens() throws IOException {
    try (Child host = idle("-Xrs")) {
      poolscope("attach", host.pid(), "port=0").succeeded();
      assertThat(poolscope("list").succeeded())
          .containsPattern("(?m)^" + host.pid() + " .* (yes|http:).*IdleWorkers$");
      Files.delete(socket(host));
      poolscope("detach", host.pid()).refused("would kill it", "-Xrs");
      assertUndisturbed(host);
    }
  }

  private static Child idle(String... jvmOptions) {
    Child host = Fork.java().options(jvmOptions).workload(IdleWorkers.class);
    host.awaitOut("ready");
    return host;
  }

  private static Path socket(Child jvm) {
    return Path.of("/tmp/.java_pid" + jvm.pid());
  }

  private static void assertUndisturbed(Child host) {
    host.send("still");
    assertThat(host.count("waits")).isEqualTo(3);
    assertThat(host.stdout()).hasLineCount(2);
  }
}
