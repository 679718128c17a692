package io.poolscope.export.text;

import io.poolscope.export.Plain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Fits text into a terminal's columns. Whatever goes in, what comes out is safe to print. */
public final class Cells {
  /** The width of every view. */
  public static final int LINE = 80;

  private static final String CUT = "...";

  /**
   * Pairs of a first code point and the first one after it, for what a terminal may draw in two
   * cells. Blocks of symbols count whole: a ragged column is better than a line that overflows.
   */
  private static final int[] WIDE = {
    0x1100, 0x1160, 0x231A, 0x2400, 0x25FD, 0x27C0, 0x2B1B, 0x2B56, 0x2E80, 0xA4D0, 0xA960, 0xA980,
    0xAC00, 0xD7A4, 0xF900, 0xFB00, 0xFE10, 0xFE70, 0xFF01, 0xFF61, 0xFFE0, 0xFFE7, 0x16FE0,
    0x1B300, 0x1F000, 0x1FB00, 0x20000, 0x40000
  };

  private Cells() {}

  /** Of text that is already safe to print. */
  static int width(String text) {
    int width = 0;
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      width += width(text.codePointAt(i));
    }
    return width;
  }

  /** Cuts out the middle, since names that are alike tend to differ at one end. */
  public static String clip(String raw, int columns) {
    return clip(raw, columns, (columns - CUT.length()) / 2);
  }

  /** Keeps the end, which says the most of a path, a class or a frame. */
  public static String clipStart(String raw, int columns) {
    return clip(raw, columns, 0);
  }

  private static String clip(String raw, int columns, int headColumns) {
    String text = Plain.text(raw);
    if (width(text) <= Math.max(0, columns)) {
      return text;
    }
    int room = Math.max(0, columns - CUT.length());
    String head = text.substring(0, endOfFit(text, 0, headColumns));
    int tail = text.length();
    for (int left = room - width(head); left >= width(text.codePointBefore(tail)); ) {
      left -= width(text.codePointBefore(tail));
      tail = text.offsetByCodePoints(tail, -1);
    }
    return head + CUT + text.substring(tail);
  }

  /** Exactly that many columns, with the text at the left. */
  public static String left(String raw, int columns) {
    String text = clip(raw, columns);
    return text + spaces(columns - width(text));
  }

  /** Exactly that many columns, with the text at the right. */
  public static String right(String raw, int columns) {
    String text = clip(raw, columns);
    return spaces(columns - width(text)) + text;
  }

  /** A paragraph that begins with the lead, and whose other lines are indented as far. */
  public static List<String> wrap(String lead, String raw) {
    return wrap(lead, raw, lead.length());
  }

  static List<String> wrap(String lead, String raw, int indent) {
    String text = Plain.text(raw);
    List<String> lines = new ArrayList<>();
    int start = 0;
    do {
      String margin = lines.isEmpty() ? lead : spaces(indent);
      int end = endOfFit(text, start, LINE - margin.length());
      int space = text.lastIndexOf(' ', end);
      if (end < text.length() && space > start) {
        end = space;
      }
      lines.add(margin + text.substring(start, end));
      start = end;
      while (text.startsWith(" ", start)) {
        start++;
      }
    } while (start < text.length());
    return lines;
  }

  /** The first lines of a paragraph, the last of them marked if there were more. */
  static List<String> atMost(int count, List<String> lines) {
    if (lines.size() <= count) {
      return lines;
    }
    List<String> kept = new ArrayList<>(lines.subList(0, count));
    String last = kept.get(count - 1);
    kept.set(count - 1, last.substring(0, endOfFit(last, 0, LINE - CUT.length())) + CUT);
    return kept;
  }

  private static int endOfFit(String text, int start, int columns) {
    int end = start;
    for (int used = 0; end < text.length(); end = text.offsetByCodePoints(end, 1)) {
      used += width(text.codePointAt(end));
      if (used > columns) {
        break;
      }
    }
    return end;
  }

  private static int width(int codePoint) {
    int type = Character.getType(codePoint);
    if (type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK) {
      // The emoji selector widens the character before it.
      return codePoint == 0xFE0F ? 1 : 0;
    }
    int found = Arrays.binarySearch(WIDE, codePoint);
    int edgesPassed = found >= 0 ? found + 1 : -found - 1;
    return 1 + edgesPassed % 2;
  }

  private static String spaces(int count) {
    char[] spaces = new char[Math.max(0, count)];
    Arrays.fill(spaces, ' ');
    return new String(spaces);
  }
}
