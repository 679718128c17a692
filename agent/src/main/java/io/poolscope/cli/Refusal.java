package io.poolscope.cli;

/** Why a command cannot be done, and what to do instead. Later lines are commands to copy. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  Refusal(String message) {
    super(message);
  }

  Refusal(String message, Throwable cause) {
    super(message, cause);
  }
}
