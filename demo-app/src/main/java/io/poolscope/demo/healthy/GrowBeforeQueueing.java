package io.poolscope.demo.healthy;

import io.poolscope.demo.Run;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedTransferQueue;

/**
 * The way that web servers reach their maximum: the queue refuses, so the pool grows, and once it
 * is full the rejection handler queues the task after all.
 */
public final class GrowBeforeQueueing {
  private GrowBeforeQueueing() {}

  public static void start(Run run) {
    RefusingQueue queue = new RefusingQueue();
    ExecutorService pool =
        run.kind().create(run.sized(1, 4).withQueue(queue).onRejection(queue::put));
    run.every(
        200,
        () -> {
          for (int request = 0; request < 8; request++) {
            pool.execute(() -> run.work(20));
          }
        });
  }

  /** Accepts an offer only if a worker is waiting for it. */
  private static final class RefusingQueue extends LinkedTransferQueue<Runnable> {
    private static final long serialVersionUID = 1;

    @Override
    public boolean offer(Runnable task) {
      return tryTransfer(task);
    }
  }
}
