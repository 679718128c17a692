package io.poolscope.workloads.executor;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Racing submitters, a keep-alive of microseconds, and one task in ten throwing. */
public final class Storm {
  private static final int SUBMITTERS = 4;
  private static final int TASKS_EACH = 1500;

  private Storm() {}

  public static void main(String[] arguments) throws Exception {
    CountedThreads threads = new CountedThreads("storm");
    ExecutorService pool =
        EitherPool.bare(arguments[0], 0, 8, 5_000, new ArrayBlockingQueue<>(2), threads);
    AtomicInteger ran = new AtomicInteger();
    AtomicInteger refused = new AtomicInteger();
    Runnable task =
        () -> {
          if (ran.incrementAndGet() % 10 == 0) {
            throw new IllegalStateException();
          }
        };
    List<Thread> submitters = new ArrayList<>();
    for (int i = 0; i < SUBMITTERS; i++) {
      submitters.add(new Thread(() -> submit(pool, task, refused)));
    }
    submitters.forEach(Thread::start);
    for (Thread submitter : submitters) {
      submitter.join();
    }
    Steps.until(() -> ran.get() == SUBMITTERS * TASKS_EACH);
    threads.awaitAllExited();
    pool.shutdown();
    Steps.pause(
        String.format(
            "started=%s exited=%s died=%s ran=%s refused=%s",
            threads.started, threads.exited, threads.died, ran, refused));
  }

  private static void submit(ExecutorService pool, Runnable task, AtomicInteger refused) {
    int accepted = 0;
    while (accepted < TASKS_EACH) {
      try {
        pool.execute(task);
        accepted++;
      } catch (RejectedExecutionException full) {
        refused.incrementAndGet();
        LockSupport.parkNanos(100_000);
      }
      if (accepted % 7 == 0) {
        LockSupport.parkNanos(50_000);
      }
    }
  }
}
