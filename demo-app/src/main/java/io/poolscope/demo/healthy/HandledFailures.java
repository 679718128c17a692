package io.poolscope.demo.healthy;

import io.poolscope.demo.Run;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

/** Futures that fail or are cancelled, with nothing hidden from their callers. */
public final class HandledFailures {
  private HandledFailures() {}

  public static void start(Run run) {
    ExecutorService pool = run.kind().create(run.fixed(4));
    run.every(200, () -> read(pool.submit(() -> lookUp(run, 5))));
    run.every(
        200,
        () ->
            CompletableFuture.runAsync(() -> lookUp(run, 5), pool).exceptionally(failure -> null));
    run.every(
        200,
        () -> {
          Future<?> tooSlow = pool.submit(() -> lookUp(run, 60_000));
          try {
            Thread.sleep(20);
          } finally {
            tooSlow.cancel(true);
          }
        });
  }

  private static void read(Future<?> lookUp) throws InterruptedException {
    try {
      lookUp.get();
    } catch (ExecutionException failure) {
      // Seen: a real caller would fall back on a default.
    }
  }

  private static void lookUp(Run run, long millis) {
    run.work(millis);
    throw new IllegalStateException("No such address");
  }
}
