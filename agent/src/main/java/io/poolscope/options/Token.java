package io.poolscope.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;

/** The secret that requests must show. No message from here holds any of it. */
public final class Token {
  private static final int MAX_BYTES = 4096;

  private Token() {}

  /** The token in a file, without the byte-order mark and line end that editors add. */
  public static String read(File file) throws IOException {
    // Opening a pipe would wait for its writer.
    if (!file.isFile()) {
      throw new IOException(file + (file.exists() ? " is not a regular file" : " does not exist"));
    }
    byte[] bytes;
    try (RandomAccessFile in = new RandomAccessFile(file, "r")) {
      bytes = new byte[(int) Math.min(in.length(), 2L * MAX_BYTES)];
      in.readFully(bytes);
    }
    try {
      return checked(new String(bytes, UTF_8).replace("\uFEFF", "").trim());
    } catch (IllegalArgumentException unfit) {
      throw new IOException(
          file + " must hold the token alone, in UTF-8: " + unfit.getMessage(), unfit);
    }
  }

  /** Refuses what no client could send in a header. */
  static String checked(String token) {
    if (token.isEmpty() || token.length() > MAX_BYTES) {
      throw new IllegalArgumentException("a token has 1 to " + MAX_BYTES + " characters");
    }
    for (int i = 0; i < token.length(); i++) {
      if (token.charAt(i) < ' ' || token.charAt(i) > '~') {
        throw new IllegalArgumentException("a token is one line of printable ASCII");
      }
    }
    return token;
  }
}
