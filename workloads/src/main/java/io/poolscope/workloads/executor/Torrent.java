package io.poolscope.workloads.executor;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;

/** One worker runs tasks that each submit the next, as fast as it can, until told to stop. */
public final class Torrent {
  private static final int QUEUED = 1000;
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private static volatile boolean flowing = true;
  private static volatile long ran;

  private Torrent() {}

  /** The one slow task among millions. */
  private static final class Laggard implements Runnable {
    @Override
    public void run() {
      Steps.work(TimeUnit.MILLISECONDS.toNanos(100));
    }
  }

  public static void main(String[] arguments) throws Exception {
    ExecutorService pool =
        EitherPool.bare(
            arguments[0],
            1,
            1,
            0,
            new ArrayBlockingQueue<>(2 * QUEUED),
            new CountedThreads("torrent"));
    long worker = pool.submit(() -> Thread.currentThread().getId()).get();
    Runnable link =
        new Runnable() {
          @Override
          public void run() {
            ran = ran + 1;
            if (flowing) {
              pool.execute(this);
            }
          }
        };
    for (int i = 0; i < QUEUED; i++) {
      pool.execute(link);
    }
    Steps.pause("flowing");
    long tasksBefore = ran;
    long bytesBefore = THREADS.getThreadAllocatedBytes(worker);
    Steps.until(() -> ran - tasksBefore > 2_000_000);
    System.out.println(
        "bytes-per-100-tasks="
            + 100 * (THREADS.getThreadAllocatedBytes(worker) - bytesBefore) / (ran - tasksBefore));
    pool.submit(new Laggard()).get();
    CompletableFuture.runAsync(new Laggard(), pool).join();
    pool.execute(new Laggard());
    flowing = false;
    EitherPool either = EitherPool.wrap(pool);
    Steps.until(() -> either.getQueue().isEmpty() && either.getCompletedTaskCount() == ran + 4);
    Steps.pause("completed=" + either.getCompletedTaskCount());
  }
}
