package io.poolscope.options;

import java.util.ArrayList;
import java.util.List;

/** What was wrong with the options, a line each. No line holds a token or a part of one. */
final class Problems {
  private static final int MAX_LINES = 20;
  private static final int QUOTED_CHARS = 200;

  final List<String> lines = new ArrayList<>();

  /** Whether one of them could be about who may use the endpoint. */
  boolean concernAccess;

  /** Stops at an equals sign, after which another option's value may follow. */
  static String quote(String typed) {
    int equals = typed.indexOf('=');
    int shown = Math.min(equals < 0 ? typed.length() : equals + 1, QUOTED_CHARS);
    return "'" + typed.substring(0, shown) + (shown < typed.length() ? "...'" : "'");
  }

  void add(String line) {
    if (lines.size() < MAX_LINES && !lines.contains(line)) {
      lines.add(line);
    }
  }

  void addAboutAccess(String line) {
    concernAccess = true;
    add(line + "; the endpoint stays off");
  }

  void add(Key key, String complaint) {
    String line = "option " + key.label() + ": " + complaint;
    if (key.guardsAccess()) {
      addAboutAccess(line);
    } else {
      add(line);
    }
  }
}
