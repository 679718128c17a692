package io.poolscope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.harness.Child;
import io.poolscope.harness.Fork;
import java.util.Arrays;

/** What a command printed, and its exit status. */
record Outcome(int status, String out, String err) {
  static Outcome poolscope(Object... arguments) {
    return poolscopeOn(Fork.java(), arguments);
  }

  static Outcome poolscopeOn(Fork fork, Object... arguments) {
    return of(fork.poolscope(Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new)));
  }

  static Outcome program(String... command) {
    return of(new Child(new ProcessBuilder(command)));
  }

  private static Outcome of(Child child) {
    try (child) {
      return new Outcome(child.awaitExit(), child.stdout(), child.stderr());
    }
  }

  /** Its output, having made sure that it succeeded. */
  String succeeded() {
    assertThat(status).as("%s", this).isZero();
    return out;
  }

  /** Makes sure that it printed only a message, which holds these words however they wrap. */
  void refused(String... words) {
    assertThat(status).as("%s", this).isEqualTo(2);
    assertThat(out).isEmpty();
    assertThat(err).startsWith("poolscope: ").doesNotContain("\tat ");
    assertThat(err.replaceAll("\\s+", " ")).contains(words);
  }
}
