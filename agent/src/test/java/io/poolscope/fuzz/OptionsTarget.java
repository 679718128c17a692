package io.poolscope.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.poolscope.options.Options;
import java.util.Map;
import java.util.Properties;

/** Parsing never throws, and a token is either taken whole or closes the endpoint unseen. */
public final class OptionsTarget {
  /** No input holds it, since the inputs lose their tildes. */
  private static final String SECRET = "s~e~c~r~e~t";

  private OptionsTarget() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String text = new String(input, UTF_8).replace("~", "");
    // Otherwise the fuzzer would choose files to read.
    if (text.replaceAll("[-_.]", "").matches("(?isu).*tokenfile.*")) {
      return;
    }
    Properties system = new Properties();
    system.setProperty("poolscope." + text, text);
    Options.parse(text, system, Map.of("POOLSCOPE_IGNORE", text, "POOLSCOPE_JOURNAL_SIZE", text));

    for (String arguments :
        new String[] {"token=" + SECRET + "," + text, text + ",token=" + SECRET}) {
      Options options = Options.parse(arguments, new Properties(), Map.of());
      if (options.problems().toString().contains(SECRET)) {
        throw new AssertionError("the token is shown: " + options.problems());
      }
      if (options.servesHttp() && !SECRET.equals(options.token())) {
        throw new AssertionError("the token is lost: " + arguments);
      }
    }
  }
}
