package io.poolscope.workloads.executor;

import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Times its own tasks, in queues of several kinds, and prints the figures in microseconds. */
public final class KnownTimes {
  private static final long MILLISECOND = 1_000_000;
  private static final int TASKS = 200;

  private final String name;
  private final ExecutorService pool;
  private final Queue<Long> waits = new ConcurrentLinkedQueue<>();
  private final Queue<Long> runs = new ConcurrentLinkedQueue<>();

  private KnownTimes(String kind, String name, BlockingQueue<Runnable> queue) {
    this.name = name;
    pool = EitherPool.bare(kind, 2, 2, 0, queue, new CountedThreads(name));
    EitherPool.wrap(pool).prestartAllCoreThreads();
  }

  public static void main(String[] arguments) throws Exception {
    String kind = arguments[0];
    List<KnownTimes> all =
        Arrays.asList(
            new KnownTimes(kind, "distinct", new LinkedBlockingQueue<>()).distinct(),
            new KnownTimes(kind, "shared", new LinkedBlockingQueue<>()).shared(),
            new KnownTimes(kind, "priority", new PriorityBlockingQueue<>()).distinct(),
            new KnownTimes(kind, "removed", new LinkedBlockingQueue<>()).withRemovals(),
            new KnownTimes(kind, "displaced", new ArrayBlockingQueue<>(40)).withDisplacement());
    for (KnownTimes workload : all) {
      workload.report();
    }
    Steps.pause("done");
  }

  private final class Timed implements Runnable, Comparable<Timed> {
    private final int number;
    private final long submitted = System.nanoTime();

    Timed(int number) {
      this.number = number;
    }

    @Override
    public void run() {
      time(submitted, number);
    }

    @Override
    public int compareTo(Timed other) {
      return Integer.compare(number * 7 % 5, other.number * 7 % 5);
    }
  }

  /** The slowest twentieth are alike, so that the 99th percentile does not hang on one task. */
  private void time(long submitted, int number) {
    long began = System.nanoTime();
    waits.add(began - submitted);
    Steps.work((number % 20 == 0 ? 120 : 5 + number % 10) * MILLISECOND);
    runs.add(System.nanoTime() - began);
  }

  private KnownTimes distinct() {
    for (int i = 0; i < TASKS; i++) {
      pool.execute(new Timed(i));
    }
    return this;
  }

  private KnownTimes shared() {
    Queue<Long> submitted = new ConcurrentLinkedQueue<>();
    AtomicInteger number = new AtomicInteger();
    Runnable task = () -> time(submitted.remove(), number.getAndIncrement());
    for (int i = 0; i < TASKS; i++) {
      submitted.add(System.nanoTime());
      pool.execute(task);
      Steps.work(MILLISECOND);
    }
    return this;
  }

  private KnownTimes withRemovals() {
    EitherPool removing = EitherPool.wrap(pool);
    for (int i = 0; i < TASKS; i++) {
      Timed doomed = new Timed(1);
      pool.execute(doomed);
      pool.execute(new Timed(i));
      if (i % 2 == 0) {
        removing.remove(doomed);
      } else {
        removing.getQueue().remove(doomed);
      }
    }
    return this;
  }

  private KnownTimes withDisplacement() throws ReflectiveOperationException {
    EitherPool.setPolicy(pool, "DiscardOldestPolicy");
    for (int i = 0; i < 2 * TASKS; i++) {
      pool.execute(new Timed(i % 4 == 0 ? 0 : 1));
      Steps.work(2 * MILLISECOND);
    }
    return this;
  }

  private void report() throws InterruptedException {
    pool.shutdown();
    pool.awaitTermination(1, TimeUnit.HOURS);
    print(name + ".wait", waits);
    print(name + ".run", runs);
  }

  private static void print(String name, Queue<Long> nanos) {
    long[] sorted = nanos.stream().mapToLong(time -> time / 1000).sorted().toArray();
    long p99 = sorted[(int) Math.ceil(sorted.length * 0.99) - 1];
    System.out.printf(
        "%s.count=%d %1$s.mean=%d %1$s.p99=%d%n",
        name, sorted.length, Arrays.stream(sorted).sum() / sorted.length, p99);
  }
}
