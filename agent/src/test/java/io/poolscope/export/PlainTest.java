package io.poolscope.export;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PlainTest {
  @Test
  void whatCouldSteerATerminalBecomesVisible() {
    assertThat(Plain.text("a\r\n\033[2J\u009b\u202e\u2028\ud800z"))
        .isEqualTo("a\\r\\n\\u001b[2J\\u009b\\u202e\\u2028\\ud800z");
  }

  @Test
  void ordinaryTextOfAnyScriptStays() {
    assertThat(Plain.text("C:\\é 订单 🚀")).isEqualTo("C:\\é 订单 🚀");
  }
}
