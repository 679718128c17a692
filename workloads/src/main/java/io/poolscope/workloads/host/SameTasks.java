package io.poolscope.workloads.host;

import io.poolscope.pool.ThreadPool;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** Prints all that an application can see of its own tasks on their way through a pool. */
public final class SameTasks {
  private static final List<String> SEEN = Collections.synchronizedList(new ArrayList<>());

  private SameTasks() {}

  private static final class Ranked implements Runnable, Comparable<Ranked> {
    private final int rank;
    private final CountDownLatch running = new CountDownLatch(1);
    private final CountDownLatch released = new CountDownLatch(1);

    Ranked(int rank) {
      this.rank = rank;
    }

    @Override
    public void run() {
      StringBuilder stack = new StringBuilder("ran " + rank);
      for (StackTraceElement frame : new Throwable().getStackTrace()) {
        stack.append(' ').append(frame.getMethodName());
      }
      SEEN.add(stack.toString());
      running.countDown();
      Cue.await(released);
    }

    @Override
    public int compareTo(Ranked other) {
      return Integer.compare(rank, other.rank);
    }

    @Override
    public boolean equals(Object other) {
      return this == other;
    }

    @Override
    public int hashCode() {
      SEEN.add("hashCode");
      return rank;
    }

    @Override
    public String toString() {
      SEEN.add("toString");
      return "ranked";
    }
  }

  public static void main(String[] arguments) throws Exception {
    ThreadFactory threads = new ThreadCensus("ranked");
    ThreadPoolExecutor jdk =
        new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new PriorityBlockingQueue<>(), threads);
    follow(jdk, jdk.getQueue(), jdk::remove);
    ThreadPool bundled =
        new ThreadPool(1, 1, 0, TimeUnit.SECONDS, new PriorityBlockingQueue<>(), threads);
    follow(bundled, bundled.getQueue(), bundled::remove);
    SEEN.forEach(System.out::println);
  }

  private static void follow(
      ExecutorService pool, Queue<Runnable> queue, Predicate<Runnable> remove) throws Exception {
    Ranked[] tasks = new Ranked[5];
    for (int rank = tasks.length - 1; rank >= 0; rank--) {
      tasks[rank] = new Ranked(rank);
      pool.execute(tasks[rank]);
    }
    tasks[4].running.await();
    Cue.report("queued");
    SEEN.add("head " + (queue.peek() == tasks[0]) + ", removed " + remove.test(tasks[0]));
    tasks[4].released.countDown();
    tasks[1].running.await();
    List<Runnable> left = pool.shutdownNow();
    SEEN.add("left " + left.equals(Arrays.asList(tasks[2], tasks[3])));
  }
}
