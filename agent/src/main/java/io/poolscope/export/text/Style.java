package io.poolscope.export.text;

import io.poolscope.model.Severity;

/** Emphasis, which adds nothing that the words do not say. */
public enum Style {
  PLAIN,
  COLOUR;

  public String bold(String text) {
    return paint("1", text);
  }

  public String faint(String text) {
    return paint("2", text);
  }

  String inverse(String text) {
    return paint("7", text);
  }

  String cure(String text) {
    return paint("32", text);
  }

  public String of(Severity severity, String text) {
    return paint(
        severity == Severity.CRITICAL ? "1;31" : severity == Severity.WARNING ? "1;33" : "36",
        text);
  }

  private String paint(String code, String text) {
    return this == PLAIN ? text : "\033[" + code + "m" + text + "\033[0m";
  }
}
