package io.poolscope.store;

import io.poolscope.export.Json;
import io.poolscope.model.Snapshot;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a dump or a journal. */
public final class SavedRecording {
  private SavedRecording() {}

  /** The message of the exception is fit for a user. */
  public static Snapshot read(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return Json.read(in, Snapshot.class);
    }
  }
}
