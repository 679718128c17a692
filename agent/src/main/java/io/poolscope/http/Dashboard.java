package io.poolscope.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.poolscope.export.Json;
import io.poolscope.model.Snapshot;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** The dashboard, as the files that the endpoint serves and as one offline page. */
public final class Dashboard {
  private static final String NOTHING_ELSE =
      "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:;"
          + " require-trusted-types-for 'script'";

  /** The header for every asset. */
  public static final String CONTENT_SECURITY_POLICY =
      NOTHING_ELSE
          + "; script-src 'self'; style-src 'self'; connect-src 'self'; frame-ancestors 'none'";

  private static final String STYLE_TAG = "<link rel=\"stylesheet\" href=\"dashboard.css\" />";
  private static final String SCRIPT_TAG = "<script type=\"module\" src=\"dashboard.js\"></script>";

  private Dashboard() {}

  /** A static file. It holds nothing of the host, so it needs no token. */
  public static final class Asset {
    private final String mediaType;
    private final String text;

    private Asset(String mediaType, String text) {
      this.mediaType = mediaType;
      this.text = text;
    }

    public String contentType() {
      return mediaType + "; charset=utf-8";
    }

    public byte[] bytes() {
      return text.getBytes(UTF_8);
    }
  }

  /** The file at this path of the endpoint, if there is one. */
  public static @Nullable Asset asset(String path) {
    switch (path) {
      case "/":
        return new Asset("text/html", DashboardSources.page());
      case "/dashboard.css":
        return new Asset("text/css", DashboardSources.style());
      case "/dashboard.js":
        return new Asset("text/javascript", DashboardSources.script());
      default:
        return null;
    }
  }

  /** Writes the page with its style, script and data inside, exception messages included. */
  public static void offlinePage(Snapshot dump, OutputStream out) throws IOException {
    String style = DashboardSources.style();
    String script = DashboardSources.script();
    String policy = NOTHING_ELSE + "; script-src " + hash(script) + "; style-src " + hash(style);
    String policyTag = "<meta http-equiv=\"Content-Security-Policy\" content=\"" + policy + "\" />";
    String dumpTag = "<script type=\"application/json\" id=\"dump\">" + inert(dump) + "</script>";
    String page =
        DashboardSources.page()
            .replace(STYLE_TAG, policyTag + "<style>" + style + "</style>")
            .replace(SCRIPT_TAG, "<script type=\"module\">" + script + "</script>" + dumpTag);
    out.write(page.getBytes(UTF_8));
  }

  /** JSON that cannot end its script element: only a less-than sign means anything in there. */
  private static String inert(Snapshot dump) throws IOException {
    ByteArrayOutputStream json = new ByteArrayOutputStream();
    Json.write(dump, json, true);
    return new String(json.toByteArray(), UTF_8).replace("<", "\\u003c");
  }

  private static String hash(String source) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(source.getBytes(UTF_8));
      return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }
}
