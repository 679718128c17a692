package io.poolscope.export;

import static io.poolscope.harness.Api.only;
import static io.poolscope.harness.Api.where;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.poolscope.export.text.MadeUp;
import io.poolscope.harness.Api;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class TraceTest {
  @Test
  void eachWorkerIsALaneOfItsPoolWithItsReasons() throws IOException {
    JsonNode events = Api.parse(trace(true)).get("traceEvents");

    assertThat(only(events, "name", "process_name").at("/args/name").asText()).isEqualTo("csv");
    assertThat(where(events, "name", "thread_name"))
        .map(lane -> lane.get("pid") + " " + lane.get("tid") + " " + lane.at("/args/name").asText())
        .containsExactly("1 7 csv-1", "1 8 csv-2");
    JsonNode died = only(events, "name", "abrupt");
    assertThat(died.get("ts").asLong()).isEqualTo(MadeUp.START * 1000);
    assertThat(died.get("dur").asLong()).isEqualTo(250_000);
    assertThat(died.at("/args/startReason").asText()).isEqualTo("core");
    assertThat(died.at("/args/thrown/class").asText()).isEqualTo("java.io.IOError");
    assertThat(only(events, "name", "live").get("dur").asLong()).isEqualTo(124_750_000);
  }

  @Test
  void onlyWhatThePoolObservesIsACounter() throws IOException {
    JsonNode counter = only(Api.parse(trace(true)).get("traceEvents"), "ph", "C");

    assertThat(counter.get("args")).hasToString("{\"live\":2}");
  }

  @Test
  void messagesAreWrittenOnlyIfAskedFor() throws IOException {
    assertThat(trace(true)).contains("4111");
    assertThat(trace(false)).doesNotContain("4111");
  }

  private static String trace(boolean withMessages) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Trace.write(MadeUp.crash(), out, withMessages);
    return out.toString(UTF_8);
  }
}
