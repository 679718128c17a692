package io.poolscope.options;

import java.util.List;
import java.util.Locale;

/** Finds the valid name that a mistyped one was most likely meant to be. */
final class Nearest {
  /** Longer than any valid name; keeps the comparison quick whatever was typed. */
  private static final int COMPARED_CHARS = 40;

  private Nearest() {}

  static String to(String typed, List<String> valid) {
    String word = typed.toLowerCase(Locale.ROOT);
    String nearest = valid.get(0);
    int fewest = Integer.MAX_VALUE;
    for (String name : valid) {
      // A part of a name, such as "churn", counts as one slip.
      boolean isPart = word.length() > 2 && name.contains(word);
      int slips = isPart ? 1 : slips(word, name);
      if (slips < fewest) {
        fewest = slips;
        nearest = name;
      }
    }
    return nearest;
  }

  /** How many characters must be added, dropped, changed or swapped with their neighbour. */
  static int slips(String typed, String name) {
    int length = Math.min(typed.length(), COMPARED_CHARS);
    int[][] cost = new int[length + 1][name.length() + 1];
    for (int i = 0; i <= length; i++) {
      for (int j = 0; j <= name.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int changed = cost[i - 1][j - 1] + (typed.charAt(i - 1) == name.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(changed, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && typed.charAt(i - 1) == name.charAt(j - 2)
            && typed.charAt(i - 2) == name.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[length][name.length()];
  }
}
