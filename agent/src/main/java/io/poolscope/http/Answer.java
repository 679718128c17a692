package io.poolscope.http;

import io.poolscope.export.Json;
import java.io.OutputStream;
import java.util.Collections;
import org.apache.hc.core5.http.HttpStatus;
import org.apache.hc.core5.io.IOCallback;

/** A response whose body is streamed, so that a large one never sits in the host's heap. */
final class Answer {
  static final String JSON = "application/json";

  final int status;
  final String contentType;
  final IOCallback<OutputStream> body;

  private Answer(int status, String contentType, IOCallback<OutputStream> body) {
    this.status = status;
    this.contentType = contentType;
    this.body = body;
  }

  static Answer of(String contentType, IOCallback<OutputStream> body) {
    return new Answer(HttpStatus.SC_OK, contentType, body);
  }

  static Answer error(int status, String reason) {
    return new Answer(
        status, JSON, out -> Json.write(Collections.singletonMap("error", reason), out, false));
  }
}
