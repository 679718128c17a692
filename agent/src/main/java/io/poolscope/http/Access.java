package io.poolscope.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** Who may ask, and what they may see. */
final class Access {
  private static final String SCHEME = "Bearer ";

  /** By its spelling alone: resolving a name would trust the DNS that a rebinding page controls. */
  private static final Pattern LOOPBACK =
      Pattern.compile(
          "(([\\w.-]+\\.)?localhost\\.?|127(\\.\\d{1,3}){3}|\\[(::|(0{1,4}:){7})0{0,3}1])(:\\d*)?",
          Pattern.CASE_INSENSITIVE);

  private final @Nullable String token;

  Access(@Nullable String token) {
    this.token = token;
  }

  /** Exception messages can hold users' data, so they go only to those who hold the token. */
  boolean showsMessages() {
    return token != null;
  }

  /** Without a token, this is what keeps a web page on another site from reading the endpoint. */
  void checkHost(HttpRequest request) throws Refusal {
    if (token != null) {
      return;
    }
    boolean loopback =
        LOOPBACK.matcher(only(request, HttpHeaders.HOST)).matches()
            && (request.getScheme() == null
                || LOOPBACK.matcher(String.valueOf(request.getAuthority())).matches());
    if (!loopback) {
      throw new Refusal(
          HttpStatus.SC_FORBIDDEN,
          "without a token, the Host header must be localhost or a loopback address");
    }
  }

  void checkToken(HttpRequest request) throws Refusal {
    if (token == null) {
      return;
    }
    String header = only(request, HttpHeaders.AUTHORIZATION);
    if (!header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
      throw new Refusal(
          HttpStatus.SC_UNAUTHORIZED, "send the token in the header Authorization: Bearer TOKEN");
    }
    byte[] shown = header.substring(SCHEME.length()).trim().getBytes(UTF_8);
    if (!MessageDigest.isEqual(shown, token.getBytes(UTF_8))) {
      throw new Refusal(HttpStatus.SC_UNAUTHORIZED, "the token is wrong");
    }
  }

  /** Empty unless the header is there exactly once. */
  private static String only(HttpRequest request, String name) {
    Header[] headers = request.getHeaders(name);
    return headers.length == 1 ? headers[0].getValue() : "";
  }
}
