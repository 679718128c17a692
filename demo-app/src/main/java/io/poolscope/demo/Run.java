package io.poolscope.demo;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One scenario as it runs: its options, the threads that load it, and its own counts. Tasks count
 * themselves by calling {@link #work}; a wrapper would hide their types from the agent.
 */
public final class Run {
  /** Where the scenarios that grow without bound stop, so that they cannot exhaust the machine. */
  private static final int MOST_THREADS = 3_000;

  private final String threadPrefix;
  private final PoolKind kind;
  private final boolean cured;
  private final Overrides overrides;

  private final AtomicInteger threadsStarted = new AtomicInteger();
  private final AtomicLong tasksRun = new AtomicLong();
  private final List<Thread> callers = new ArrayList<>();
  private final List<ExecutorService> retained = new ArrayList<>();

  /** A piece of a workload, which may block. */
  @FunctionalInterface
  public interface Step {
    void take() throws InterruptedException, ExecutionException;
  }

  public Run(String threadPrefix, PoolKind kind, boolean cured, Overrides overrides) {
    this.threadPrefix = threadPrefix;
    this.kind = kind;
    this.cured = cured;
    this.overrides = overrides;
  }

  public PoolKind kind() {
    return kind;
  }

  public boolean cured() {
    return cured;
  }

  public PoolSettings sized(int core, int maximum) {
    return new PoolSettings(core, maximum, threads(), overrides);
  }

  public PoolSettings fixed(int size) {
    return sized(size, size);
  }

  /** Makes counted threads, named after the scenario. */
  public ThreadFactory threads() {
    return threadsNamed(threadPrefix);
  }

  /** The same, for one of a scenario's several pools. */
  public ThreadFactory threads(String role) {
    return threadsNamed(threadPrefix + "-" + role);
  }

  /** Counts a thread that the scenario makes itself. */
  public String nextThreadName() {
    return threadPrefix + "-" + threadsStarted.incrementAndGet();
  }

  private ThreadFactory threadsNamed(String prefix) {
    return worker -> {
      Thread thread = new Thread(worker, prefix + "-" + threadsStarted.incrementAndGet());
      thread.setDaemon(false);
      thread.setUncaughtExceptionHandler(
          (dead, failure) -> System.err.println(dead.getName() + " died of " + failure));
      return thread;
    };
  }

  public boolean canAffordMoreThreads() {
    return threadsStarted.get() < MOST_THREADS;
  }

  /** Holds a pool as an application's field would. With no worker or caller, it is garbage. */
  public void retain(ExecutorService pool) {
    retained.add(pool);
  }

  /** The body of a task: takes this long, and counts as one task run. */
  public void work(long millis) {
    try {
      MILLISECONDS.sleep(millis);
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
    }
    tasksRun.incrementAndGet();
  }

  /** Starts a caller that takes the step at this period. It is no pool's thread, and a daemon. */
  public void every(long periodMillis, Step step) {
    Thread caller =
        new Thread(
            () -> repeat(MILLISECONDS.toNanos(periodMillis), step), "caller-of-" + threadPrefix);
    caller.setDaemon(true);
    callers.add(caller);
    caller.start();
  }

  private static void repeat(long periodNanos, Step step) {
    try {
      while (!Thread.currentThread().isInterrupted()) {
        // A late step is not made up for: on a busy machine, that would turn a trickle into bursts.
        long next = System.nanoTime() + periodNanos;
        step.take();
        NANOSECONDS.sleep(next - System.nanoTime());
      }
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException unplanned) {
      throw new IllegalStateException(unplanned);
    }
  }

  /** Stops the callers. The pools stay as they are, faults and all. */
  public void stopLoad() throws InterruptedException {
    for (Thread caller : callers) {
      caller.interrupt();
      caller.join();
    }
  }

  public String counts() {
    return "threads-started=" + threadsStarted + " tasks-run=" + tasksRun;
  }
}
