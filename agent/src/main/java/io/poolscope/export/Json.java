package io.poolscope.export;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonView;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.poolscope.model.Thrown;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** The model as JSON, both ways. No method closes the stream that it is given. */
public final class Json {
  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .defaultPropertyInclusion(
              JsonInclude.Value.construct(
                  JsonInclude.Include.NON_NULL, JsonInclude.Include.NON_NULL))
          .addMixIn(Thrown.class, GuardedMessage.class)
          .addModule(
              new SimpleModule()
                  .addSerializer(Double.class, new Rounded())
                  .addSerializer(double.class, new Rounded()))
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
          // Closing open brackets after a failure would make half an answer look whole.
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET, StreamWriteFeature.AUTO_CLOSE_CONTENT)
          .build();

  private Json() {}

  /** Writes one line of UTF-8, without a line end. Exception messages go in only if asked for. */
  public static void write(Object model, OutputStream out, boolean withMessages)
      throws IOException {
    (withMessages ? MAPPER.writer() : MAPPER.writerWithView(Json.class)).writeValue(out, model);
  }

  /** Reads one value in any encoding that JSON allows, and skips the fields it does not know. */
  public static <T> T read(InputStream in, Class<T> type) throws IOException {
    try (JsonParser parser = parser(in)) {
      return read(parser, type);
    }
  }

  /** Reads the value at which a {@link #parser} stands. */
  public static <T> T read(JsonParser parser, Class<T> type) throws IOException {
    T value = MAPPER.readValue(parser, type);
    if (value == null) {
      throw new JsonParseException(parser, "expected a JSON object, found null");
    }
    return value;
  }

  /** For input that holds a series of values. */
  public static JsonParser parser(InputStream in) throws IOException {
    return MAPPER.createParser(in);
  }

  /** Puts the message in a view of its own, so that writing any other view leaves it out. */
  private interface GuardedMessage {
    @JsonView(GuardedMessage.class)
    @Nullable String message();
  }

  /** Three decimals, or three significant digits where those say more. */
  private static final class Rounded extends JsonSerializer<Double> {
    private static final double NO_ROUNDING_BELOW = 1e-18;
    private static final double NO_FRACTION_ABOVE = 1e12;

    @Override
    public void serialize(Double boxed, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      double value = boxed;
      double size = Math.abs(value);
      if (size > NO_ROUNDING_BELOW && size < NO_FRACTION_ABOVE) {
        // Not with BigDecimal, which on JDK 25 sets up the common pool.
        double scale = size < 0.1 ? Math.pow(10, 2 - Math.floor(Math.log10(size))) : 1000;
        value = Math.rint(value * scale) / scale;
      }
      if (size < Long.MAX_VALUE && (value == Math.rint(value) || size >= NO_FRACTION_ABOVE)) {
        out.writeNumber(Math.round(value));
      } else {
        out.writeNumber(value);
      }
    }
  }
}
