package io.poolscope.weave;

import static io.poolscope.weave.Hook.signal;
import static io.poolscope.weave.Operand.SUBJECT;
import static io.poolscope.weave.Operand.argument;
import static io.poolscope.weave.Operand.field;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.poolscope.bridge.PoolscopeBridge;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class WeaverTest {
  private static final int SLOT = 31;

  private final List<String> heard = new ArrayList<>();

  /** The class that gets woven. */
  public static final class Divider implements LongUnaryOperator {
    private String state = "new";

    @Override
    public long applyAsLong(long divisor) {
      try {
        state = "dividing";
        return Math.floorDiv(12L, divisor);
      } finally {
        state = "done";
      }
    }
  }

  private final class Listener extends PoolscopeBridge {
    Listener() {
      connect(SLOT, this);
    }

    @Override
    protected void on(int signal, Object self, @Nullable Object value, long number) {
      heard.add(signal + ":" + (value instanceof Throwable ? "thrown" : value) + ":" + number);
      throw new IllegalStateException("no hook's failure reaches the application");
    }

    long failed() {
      return failures;
    }
  }

  private static byte[] weave(String[] fields, Hook... hooks) throws IOException {
    try (InputStream in = Divider.class.getResourceAsStream("WeaverTest$Divider.class")) {
      return Weaver.weave(in.readAllBytes(), SLOT, fields, hooks);
    }
  }

  private static Hook hook(int signal) {
    return signal(signal).in("applyAsLong(J");
  }

  @Test
  void eachPlacePassesItsOperandsAndChangesNothingElse() throws Exception {
    byte[] woven =
        weave(
            new String[] {"state"},
            hook(1).passing(field("state"), argument(0)),
            hook(2).afterWrite("state").passing(field("state")),
            hook(3).beforeCall("floorDiv").passing(SUBJECT),
            hook(4).afterCall("floorDiv").passing(SUBJECT, field("state")),
            hook(5).atCatch().passing(SUBJECT),
            hook(6).atReturn().passing(SUBJECT),
            hook(7).atThrow().passing(SUBJECT));
    Class<?> type =
        new ClassLoader(getClass().getClassLoader()) {
          final Class<?> defined = defineClass(null, woven, 0, woven.length);
        }.defined;
    LongUnaryOperator divider = (LongUnaryOperator) type.getConstructor().newInstance();
    Listener listener = new Listener();

    assertThat(divider.applyAsLong(4)).isEqualTo(3);
    assertThat(heard)
        .containsExactly(
            "1:new:4", "2:dividing:0", "3:null:4", "4:dividing:3", "2:done:0", "6:null:3");
    assertThat(listener.failed()).isEqualTo(heard.size());
    heard.clear();
    assertThatThrownBy(() -> divider.applyAsLong(0)).isInstanceOf(ArithmeticException.class);
    assertThat(heard)
        .containsExactly(
            "1:done:0", "2:dividing:0", "3:null:0", "5:thrown:0", "2:done:0", "7:thrown:0");
  }

  @Test
  void aChangedClassIsRefusedWithWhatIsMissing() {
    String[] none = {};
    assertThatThrownBy(() -> weave(none, hook(1).afterCall("floorMod")))
        .hasMessageContaining("after call of floorMod");
    assertThatThrownBy(() -> weave(none, signal(1).in("applyAsLong(I")))
        .hasMessageContaining("applyAsLong(I");
    assertThatThrownBy(() -> weave(none, hook(1).passing(argument(1))))
        .hasMessageContaining("has changed");
    assertThatThrownBy(() -> weave(new String[] {"gone"}, hook(1))).hasMessage("no field gone");
  }
}
