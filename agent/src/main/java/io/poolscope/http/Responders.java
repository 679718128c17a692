package io.poolscope.http;

import io.poolscope.http.Connection.Stage;
import io.poolscope.log.Log;
import io.poolscope.model.Recording;
import io.poolscope.thread.Daemons;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The few threads that answer requests, started as needed. They are no executor, which the agent
 * would then watch. This object's lock guards all of its state.
 */
final class Responders {
  private final Recording recording;
  private final @Nullable String token;
  private final Log log;
  private final Deque<Connection> waiting = new ArrayDeque<>();
  private final List<Thread> threads = new ArrayList<>();
  private int busy;
  private boolean newestNext;
  private boolean stopped;
  private @Nullable Routes routes;

  Responders(Recording recording, @Nullable String token, Log log) {
    this.recording = recording;
    this.token = token;
    this.log = log;
  }

  synchronized void add(Connection connection) {
    waiting.removeIf(earlier -> earlier.stage() == Stage.CLOSED);
    waiting.add(connection);
    if (keepsSomeoneWaiting() && threads.size() < Limits.ANSWERS_AT_ONCE) {
      Thread thread = Daemons.create("http-" + (threads.size() + 1), this::respondUntilStopped);
      thread.start();
      threads.add(thread);
    }
    notifyAll();
  }

  synchronized boolean keepsSomeoneWaiting() {
    return waiting.size() > threads.size() - busy;
  }

  void stop(long patienceMillis) {
    List<Thread> started;
    synchronized (this) {
      stopped = true;
      started = new ArrayList<>(threads);
      notifyAll();
    }
    for (Thread thread : started) {
      Daemons.awaitEnd(thread, patienceMillis);
    }
  }

  private void respondUntilStopped() {
    for (Connection connection = take(); connection != null; connection = take()) {
      try {
        respond(connection);
      } catch (Throwable outOfMemoryEvenForTheLog) {
        connection.close();
      }
      synchronized (this) {
        busy--;
      }
    }
  }

  private void respond(Connection connection) {
    try {
      if (connection.stage() != Stage.CLOSED) {
        new Exchange(connection, routes(), log).run();
      }
    } catch (IOException | RuntimeException | LinkageError failure) {
      connection.close();
      log.debug("an answer was cut short: " + failure);
    }
  }

  /** Takes from both ends in turn: a crowd of stalled clients then starves neither new nor old. */
  private synchronized @Nullable Connection take() {
    while (waiting.isEmpty() && !stopped) {
      try {
        wait();
      } catch (InterruptedException byTheHost) {
        // Only stop() ends these threads.
      }
    }
    busy++;
    newestNext = !newestNext;
    return stopped ? null : newestNext ? waiting.removeLast() : waiting.removeFirst();
  }

  private synchronized Routes routes() {
    if (routes == null) {
      routes = new Routes(recording, new Access(token));
    }
    return routes;
  }
}
