package io.poolscope.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LogTest {
  @ParameterizedTest
  @EnumSource
  void eachLevelAddsOneKindOfLine(Log.Level level) {
    ByteArrayOutputStream captured = new ByteArrayOutputStream();
    PrintStream original = System.err;
    System.setErr(new PrintStream(captured, true, UTF_8));
    try {
      Log log = new Log(level);
      List.<Consumer<String>>of(log::warn, log::info, log::debug)
          .forEach(write -> write.accept("a\nb {}"));
    } finally {
      System.setErr(original);
    }

    assertThat(captured.toString(UTF_8).lines())
        .hasSize(level.ordinal())
        .allMatch(line -> line.contains("poolscope") && line.endsWith("a\\nb {}"));
  }

  @Test
  void theFirstWarningsAreKeptEvenWhenOff() {
    Log log = new Log(Log.Level.OFF);
    for (int i = 0; i < 100; i++) {
      log.warn("warning " + i);
    }

    assertThat(log.firstLines()).hasSize(10).startsWith("warning 0");
  }
}
