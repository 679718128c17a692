package io.poolscope.store;

import io.poolscope.log.Log;
import io.poolscope.model.Recording;
import io.poolscope.options.Options;
import org.jspecify.annotations.Nullable;

/** A file that outlives the JVM. */
public final class Journal implements AutoCloseable {
  private Journal() {}

  /** Null if the file is not wanted or cannot be written. */
  public static @Nullable Journal open(Options options, Log log, Recording recording, long pid) {
    return null;
  }

  @Override
  public void close() {}
}
