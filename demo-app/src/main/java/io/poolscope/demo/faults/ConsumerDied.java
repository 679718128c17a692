package io.poolscope.demo.faults;

import io.poolscope.demo.Run;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicInteger;

/** A consumer loop throws once. The pool replaces the thread, but nothing restarts the loop. */
public final class ConsumerDied {
  private static final int MALFORMED_MESSAGE = 5;

  private ConsumerDied() {}

  public static void start(Run run) {
    BlockingQueue<Integer> inbox = new ArrayBlockingQueue<>(1_000);
    ExecutorService pool = run.kind().create(run.fixed(1));
    pool.execute(() -> consume(run, inbox));
    AtomicInteger messages = new AtomicInteger();
    run.every(50, () -> inbox.put(messages.incrementAndGet()));
  }

  private static void consume(Run run, BlockingQueue<Integer> inbox) {
    try {
      while (true) {
        try {
          handle(inbox.take());
        } catch (IllegalArgumentException malformed) {
          if (!run.cured()) {
            throw malformed;
          }
        }
      }
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
    } finally {
      run.work(0);
    }
  }

  private static void handle(int message) {
    if (message == MALFORMED_MESSAGE) {
      throw new IllegalArgumentException("Message " + message + " has no body");
    }
  }
}
