package io.poolscope.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs {@link Races} under jcstress: briefly, or in the mode that {@code jcstress.mode} names. */
class RacesIT {
  /** One JVM configuration and one short run per race. */
  private static final String BRIEF =
      "-f 1 -fsm 1 -iters 1 -time 1000 -sc false -af NONE -hs 128 -pth false -jvmArgs -XX:+UseSerialGC";

  @Test
  void noRaceForgetsATask() throws Exception {
    assumeTrue(Runtime.getRuntime().availableProcessors() >= 2, "A race needs two processors");
    String mode = System.getProperty("jcstress.mode");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    // Short strides keep a quick actor from running ahead of a slow one.
    List<String> command =
        new ArrayList<>(
            List.of(
                java,
                "-cp",
                System.getProperty("java.class.path"),
                "org.openjdk.jcstress.Main",
                "-strideSize",
                "4",
                "-strideCount",
                "500",
                "-v"));
    command.addAll(List.of((mode == null ? BRIEF : "-m " + mode).split(" ")));
    Path log = Files.createDirectories(Path.of("target", "jcstress")).resolve("output.txt");

    Process jcstress =
        new ProcessBuilder(command)
            .directory(log.getParent().toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();

    assertThat(jcstress.waitFor())
        .as("jcstress's exit status; see %s", log.toAbsolutePath())
        .isZero();
    for (Class<?> race : Races.class.getDeclaredClasses()) {
      assertThat(Files.readString(log))
          .contains("[OK] " + race.getCanonicalName() + System.lineSeparator());
    }
  }
}
