package io.poolscope.http;

import io.poolscope.log.Log;
import io.poolscope.model.Recording;
import io.poolscope.options.Options;
import org.jspecify.annotations.Nullable;

/** The listening socket. */
public final class Endpoint implements AutoCloseable {
  private Endpoint() {}

  /** Binds the port; null if there is to be no endpoint. */
  public static @Nullable Endpoint open(Options options, Log log, Recording recording) {
    return null;
  }

  /** A URL that a client on this machine can use, without a trailing slash. */
  public String url() {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {}
}
