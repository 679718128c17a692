package io.poolscope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;

/**
 * Standard output that reports a full disk, which {@code System.out} hides, and that minds no
 * reader who has had enough, such as {@code head}: the exit status stays what it would have been.
 */
final class StandardOutput extends OutputStream {
  private final OutputStream out = new FileOutputStream(FileDescriptor.out);
  private boolean readerLeft;

  private StandardOutput() {}

  /** The caller flushes it. */
  static OutputStream open() {
    return new BufferedOutputStream(new StandardOutput(), 1 << 16);
  }

  static void print(String... lines) throws IOException {
    print(Arrays.asList(lines));
  }

  static void print(List<String> lines) throws IOException {
    OutputStream out = open();
    writeLines(lines, out);
    out.flush();
  }

  static void writeLines(List<String> lines, OutputStream out) throws IOException {
    for (String line : lines) {
      out.write((line + System.lineSeparator()).getBytes(UTF_8));
    }
  }

  @Override
  public void write(int oneByte) throws IOException {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      if (!readerLeft) {
        out.write(bytes, offset, length);
      }
    } catch (IOException failure) {
      // Java gives the system's words for the error, and not its number.
      readerLeft = String.valueOf(failure.getMessage()).contains("pipe");
      if (!readerLeft) {
        throw new IOException("cannot write to standard output: " + failure.getMessage(), failure);
      }
    }
  }
}
