package io.poolscope.fuzz;

import io.poolscope.export.Json;
import io.poolscope.export.Plain;
import io.poolscope.model.Snapshot;
import io.poolscope.store.SavedRecording;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Any file gives either a dump that can be written again, or one plain line. */
public final class SavedRecordingTarget {
  private static Path file;

  private SavedRecordingTarget() {}

  public static void fuzzerInitialize() throws IOException {
    file = Files.createTempFile(Path.of(""), "input", ".json");
    file.toFile().deleteOnExit();
  }

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    Files.write(file, input);
    Snapshot dump;
    try {
      dump = SavedRecording.read(file);
    } catch (IOException refused) {
      String message = refused.getMessage();
      if (!message.equals(Plain.text(message)) || message.contains("Exception")) {
        throw new AssertionError("not fit for a user: " + message, refused);
      }
      return;
    }
    Json.write(dump, OutputStream.nullOutputStream(), true);
  }
}
