package io.poolscope.benchmarks.programs;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Times a worker's start and exit, and the making of a pool. */
public final class Lifecycle {
  private static final int STACK_DEPTH = 30;

  private static volatile @Nullable Object sink;

  private Lifecycle() {}

  public static void main(String[] arguments) throws Exception {
    ExecutorService pool =
        new ThreadPoolExecutor(0, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>());
    time(
        "a worker's start and exit, us",
        2500,
        () -> {
          pool.submit(Thread::currentThread).get().join();
          return 1;
        });
    time(
        "capturing a stack " + STACK_DEPTH + " frames deep, us",
        1000,
        () -> deep(STACK_DEPTH, () -> new Throwable().getStackTrace()));
    time(
        "making a pool there, us",
        1000,
        () -> deep(STACK_DEPTH, () -> Executors.newFixedThreadPool(1)));
  }

  private static void time(String name, long millis, Meter.Work work) throws Exception {
    // Until the compiler has finished, it takes one of the two threads' cores.
    Meter.nanosEach(3 * millis, work);
    Meter.print(name, Meter.nanosEach(millis, work) / 1000);
  }

  private static long deep(int frames, Supplier<Object> action) {
    if (frames > 0) {
      return deep(frames - 1, action);
    }
    sink = action.get();
    return 1;
  }
}
