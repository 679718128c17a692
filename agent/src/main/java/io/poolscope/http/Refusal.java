package io.poolscope.http;

/** Ends a request with an error status and a reason for its client. */
final class Refusal extends Exception {
  private static final long serialVersionUID = 1;

  final int status;
  final String reason;

  Refusal(int status, String reason) {
    super(reason, null, false, false);
    this.status = status;
    this.reason = reason;
  }
}
