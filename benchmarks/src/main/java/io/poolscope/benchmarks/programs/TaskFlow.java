package io.poolscope.benchmarks.programs;

import com.codahale.metrics.InstrumentedExecutorService;
import com.codahale.metrics.MetricRegistry;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.poolscope.pool.ThreadPool;
import java.util.Collection;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Pushes empty tasks through a pool, and prints the time and bytes that each takes. */
public final class TaskFlow {
  private static final int QUEUED = 1000;
  private static final int LAP_MILLIS = 100;
  private static final int BATCH = 5000;

  private static final Map<String, BiConsumer<ExecutorService, Runnable>> SUBMISSIONS =
      new LinkedHashMap<>();

  static {
    SUBMISSIONS.put("execute", ExecutorService::execute);
    SUBMISSIONS.put("submit", ExecutorService::submit);
    SUBMISSIONS.put("runAsync", (pool, task) -> CompletableFuture.runAsync(task, pool));
  }

  private TaskFlow() {}

  public static void main(String[] arguments) throws Exception {
    for (String part : arguments) {
      if (part.equals("chain")) {
        chain();
      } else if (part.equals("corners")) {
        grid(true, List.of("execute"), 1, 64);
      } else {
        // Once unprinted, since the compiler takes a core until it has seen every cell.
        grid(false, SUBMISSIONS.keySet(), 1, 8, 64);
        grid(true, SUBMISSIONS.keySet(), 1, 8, 64);
      }
    }
    System.exit(0);
  }

  private static ExecutorService pool(int workers) {
    BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
    String kind = System.getProperty("pool", "");
    if (kind.equals("bundled pool")) {
      return new ThreadPool(workers, workers, 0, TimeUnit.SECONDS, queue);
    }
    ExecutorService pool = new ThreadPoolExecutor(workers, workers, 0, TimeUnit.SECONDS, queue);
    return switch (kind) {
      case "micrometer" -> ExecutorServiceMetrics.monitor(new SimpleMeterRegistry(), pool, "pool");
      case "dropwizard" -> new InstrumentedExecutorService(pool, new MetricRegistry());
      default -> pool;
    };
  }

  /** One worker runs tasks that each submit the next, with a thousand queued. */
  private static void chain() throws Exception {
    ExecutorService pool = pool(1);
    AtomicBoolean over = new AtomicBoolean();
    AtomicLong ran = new AtomicLong();
    class Link implements Runnable {
      @Override
      public void run() {
        ran.setOpaque(ran.getPlain() + 1);
        if (!over.get()) {
          pool.execute(new Link());
        }
      }
    }
    for (int i = 0; i < QUEUED; i++) {
      pool.execute(new Link());
    }
    measure(
        "chain",
        2500,
        1000,
        () -> {
          long before = ran.get();
          Thread.sleep(LAP_MILLIS);
          return ran.get() - before;
        });
    over.set(true);
    pool.submit(pool::shutdown).get();
  }

  private static void grid(boolean printed, Collection<String> submissions, int... workerCounts)
      throws Exception {
    DoubleSummaryStatistics cells = new DoubleSummaryStatistics();
    for (String submission : submissions) {
      for (int producers : new int[] {1, 4}) {
        for (int workers : workerCounts) {
          cells.accept(
              batches(
                  printed ? submission + " " + producers + " to " + workers : null,
                  Objects.requireNonNull(SUBMISSIONS.get(submission)),
                  producers,
                  workers));
        }
      }
    }
    if (printed) {
      Meter.print("mean of the grid, ns", cells.getAverage());
    }
  }

  /** Each producer submits a batch and waits for its last task, so the queue stays bounded. */
  private static double batches(
      @Nullable String name,
      BiConsumer<ExecutorService, Runnable> submission,
      int producers,
      int workers)
      throws Exception {
    ExecutorService pool = pool(workers);
    ExecutorService producing = Executors.newFixedThreadPool(producers);
    Callable<Boolean> batch =
        () -> {
          CountDownLatch last = new CountDownLatch(1);
          for (int i = 1; i < BATCH; i++) {
            submission.accept(pool, new Empty());
          }
          submission.accept(pool, last::countDown);
          return last.await(1, TimeUnit.MINUTES);
        };
    double nanos =
        measure(
            name,
            200,
            450,
            () -> (long) BATCH * producing.invokeAll(Collections.nCopies(producers, batch)).size());
    producing.shutdown();
    pool.shutdown();
    return nanos;
  }

  private static double measure(
      @Nullable String name, long warmUpMillis, long millis, Meter.Work work) throws Exception {
    Meter.nanosEach(warmUpMillis, work);
    long[] tasks = new long[1];
    long bytes = Meter.allocatedBytes();
    double nanos =
        Meter.nanosEach(
            millis,
            () -> {
              long done = work.run();
              tasks[0] += done;
              return done;
            });
    if (name != null) {
      Meter.print(name + ", ns", nanos);
      Meter.print(name + ", bytes", (Meter.allocatedBytes() - bytes) / (double) tasks[0]);
    }
    return nanos;
  }

  private static final class Empty implements Runnable {
    @Override
    public void run() {}
  }
}
