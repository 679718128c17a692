package io.poolscope.pool;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RejectedExecutionException;

/**
 * Decides what becomes of a task that a {@link ThreadPool} cannot take, because it is full or shut
 * down. A policy that drops a task leaves the task's future unfinished for ever.
 */
@FunctionalInterface
public interface RejectionPolicy {
  /** Runs on the thread that offered the task; whatever it throws reaches that caller. */
  void rejectedExecution(Runnable task, ThreadPool pool);

  /** Throws {@link RejectedExecutionException}. This is the default. */
  final class AbortPolicy implements RejectionPolicy {
    @Override
    public void rejectedExecution(Runnable task, ThreadPool pool) {
      throw new RejectedExecutionException(pool + " has rejected " + task);
    }
  }

  /** Makes the caller run the task, which slows the caller down. After shutdown, drops it. */
  final class CallerRunsPolicy implements RejectionPolicy {
    @Override
    public void rejectedExecution(Runnable task, ThreadPool pool) {
      if (!pool.isShutdown()) {
        task.run();
      }
    }
  }

  /** Drops the task. */
  final class DiscardPolicy implements RejectionPolicy {
    @Override
    public void rejectedExecution(Runnable task, ThreadPool pool) {}
  }

  /**
   * Drops the task at the head of the queue and offers the new one again. After shutdown, or when
   * the queue is a handoff that holds nothing older, drops the new one.
   */
  final class DiscardOldestPolicy implements RejectionPolicy {
    @Override
    public void rejectedExecution(Runnable task, ThreadPool pool) {
      if (pool.isShutdown()) {
        return;
      }
      BlockingQueue<Runnable> queue = pool.getQueue();
      boolean hasRoomNow = queue.poll() != null || queue.remainingCapacity() > 0;
      if (hasRoomNow) {
        pool.execute(task);
      }
    }
  }
}
