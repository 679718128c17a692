package io.poolscope.agent;

import io.poolscope.http.Endpoint;
import io.poolscope.log.Log;
import io.poolscope.model.Recording;
import io.poolscope.options.Options;
import io.poolscope.thread.Daemons;
import io.poolscope.weave.Weaver;
import org.jspecify.annotations.Nullable;

/** The part of the start that another core can do while the probes are installed. */
final class Opening implements Runnable {
  private final Options options;
  private final Log log;
  private final Recording recording;
  private final Thread thread = Daemons.create("opening", this);
  private @Nullable Endpoint endpoint;

  Opening(Options options, Log log, Recording recording) {
    this.options = options;
    this.log = log;
    this.recording = recording;
  }

  void begin() {
    thread.start();
  }

  /** Waits for the endpoint. Null if there is none. */
  @Nullable Endpoint finish() {
    Daemons.awaitEnd(thread, 0);
    return endpoint;
  }

  @Override
  public void run() {
    try {
      Weaver.load();
      endpoint = Endpoint.open(options, log, recording);
    } catch (Throwable failure) {
      log.warn("the endpoint stays off: " + failure);
    }
  }
}
