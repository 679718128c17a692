package io.poolscope.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hc.core5.http.HttpStatus;
import org.apache.hc.core5.http.NameValuePair;
import org.apache.hc.core5.net.WWWFormCodec;
import org.jspecify.annotations.Nullable;

/** The parameters of a request, all of which are whole numbers. */
final class Query {
  private final Map<String, String> values = new HashMap<>();

  /**
   * Refuses a name that is not allowed, since a mistyped filter would silently match everything.
   */
  Query(String text, String... allowed) throws Refusal {
    List<String> names = Arrays.asList(allowed);
    for (NameValuePair pair : WWWFormCodec.parse(text, UTF_8)) {
      if (!names.contains(pair.getName())) {
        throw bad(
            "unknown parameter '"
                + pair.getName()
                + "'; this path takes "
                + String.join(", ", names));
      }
      if (values.put(pair.getName(), pair.getValue() == null ? "" : pair.getValue()) != null) {
        throw bad(pair.getName() + " is given twice");
      }
    }
  }

  static void refuseAny(String text) throws Refusal {
    if (!text.isEmpty()) {
      throw bad("this path takes no parameters");
    }
  }

  static long parse(String name, String value, long least) throws Refusal {
    try {
      long number = Long.parseLong(value);
      if (number >= least) {
        return number;
      }
    } catch (NumberFormatException notANumber) {
      // Refused below, like a number out of range.
    }
    throw bad(name + " must be a whole number from " + least + " up, not '" + value + "'");
  }

  /** Null if it is absent or empty. */
  @Nullable Long number(String name, long least) throws Refusal {
    String value = values.getOrDefault(name, "");
    return value.isEmpty() ? null : Long.valueOf(parse(name, value, least));
  }

  private static Refusal bad(String reason) {
    return new Refusal(HttpStatus.SC_BAD_REQUEST, reason);
  }
}
