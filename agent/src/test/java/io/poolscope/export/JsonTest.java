package io.poolscope.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.fake.FakeRecording;
import io.poolscope.fake.Made;
import io.poolscope.model.Pool;
import io.poolscope.model.Snapshot;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class JsonTest {
  @Test
  void aDumpSurvivesTheRoundTripAndFieldsOfTheFuture() throws IOException {
    FakeRecording recording = new FakeRecording();
    recording.recordDeaths(2);
    String json = json(recording.dump(), true).replace("\"takenAt\"", "\"new\":[{}],\"takenAt\"");

    assertThat(json).startsWith("{\"format\":1,").contains("{\"core\":1}").doesNotContain("null");
    assertThat(read(json, Snapshot.class)).isEqualTo(recording.dump());
  }

  @Test
  void messagesAreLeftOutAtEveryDepthUnlessAskedFor() throws IOException {
    assertThat(json(Made.death(1), true)).contains(Made.MESSAGE);
    assertThat(json(Made.death(1), false))
        .contains("\"class\":\"Declined\"")
        .doesNotContain("message");
  }

  @Test
  void numbersAreAsShortAsIsUseful() throws IOException {
    assertThat(json(List.of(100.0, 20.123456, -1.5, 2.99999, 0.000001, 0.012345, 9.2e12), false))
        .isEqualTo("[100,20.123,-1.5,3,1.0E-6,0.0123,9200000000000]");
  }

  @Test
  void anyThreadNameSurvives() throws IOException {
    Pool pool = Made.pool(1, "\"\n\0\ud800 🚀", 0);

    assertThat(read(json(pool, false), Pool.class)).isEqualTo(pool);
  }

  private static String json(Object model, boolean withMessages) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Json.write(model, out, withMessages);
    return out.toString(UTF_8);
  }

  private static <T> T read(String json, Class<T> type) throws IOException {
    return Json.read(new ByteArrayInputStream(json.getBytes(UTF_8)), type);
  }
}
