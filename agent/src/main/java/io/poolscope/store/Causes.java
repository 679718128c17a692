package io.poolscope.store;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Says in a few words why a file could not be read or written. */
final class Causes {
  private Causes() {}

  static String of(Throwable failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    // Any other throwable's message could come from the application.
    String reason =
        failure instanceof FileSystemException
            ? ((FileSystemException) failure).getReason()
            : failure instanceof IOException ? failure.getMessage() : null;
    return reason == null ? failure.getClass().getName() : reason;
  }
}
