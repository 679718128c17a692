package io.poolscope.http;

/** What clients may take from the host. docs/http.md states the same. */
final class Limits {
  static final Limits DEFAULT = new Limits(5_000, 60_000);

  /** The request line and the headers together. */
  static final int REQUEST_BYTES = 16 * 1024;

  static final int CONNECTIONS = 128;

  /** Also bounds how many snapshots the host's heap holds at once. */
  static final int ANSWERS_AT_ONCE = 4;

  /** How long a client may take over its request before a newcomer gets its connection. */
  static final long CROWDED_REQUEST_MILLIS = 250;

  /** How long a client may keep its answer waiting before a newcomer gets its thread. */
  static final long CROWDED_ANSWER_MILLIS = 1_000;

  /** How long a refused client may go on sending. */
  static final long LINGER_MILLIS = 1_000;

  final long requestMillis;
  final long answerMillis;

  Limits(long requestMillis, long answerMillis) {
    this.requestMillis = requestMillis;
    this.answerMillis = answerMillis;
  }
}
