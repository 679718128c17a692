package io.poolscope.sample;

import io.poolscope.record.Recorder;
import io.poolscope.thread.Daemons;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs what calls the application's code, such as a queue's size or a throwable's message. That may
 * never return, so it gets a thread which can be left behind while another does the rest.
 */
final class Errands {
  private static final long PATIENCE_MILLIS = 500;
  private static final int MOST_LEFT_BEHIND = 4;

  private final Recorder recorder;
  private final Queue<Runnable> pending = new ConcurrentLinkedQueue<>();
  private final List<Thread> leftBehind = new ArrayList<>();
  private @Nullable Runner runner;
  private boolean stopped;

  Errands(Recorder recorder) {
    this.recorder = recorder;
  }

  private final class Runner implements Runnable {
    final Thread thread = Daemons.create("inspector", this);
    final Semaphore asked = new Semaphore(0);
    final Semaphore done = new Semaphore(0);
    volatile boolean dismissed;

    @Override
    public void run() {
      while (!dismissed) {
        asked.acquireUninterruptibly();
        while (!dismissed && runNext()) {
          // An interrupt by the application must not reach into its own code.
          Thread.interrupted();
        }
        done.release();
      }
    }
  }

  /** Returns when each has run or has hung. */
  synchronized void run(Collection<? extends Runnable> errands) {
    pending.addAll(errands);
    while (!pending.isEmpty()) {
      Runner hired = hire();
      if (hired == null) {
        runNext();
      } else if (!finishes(hired)) {
        leftBehind.add(hired.thread);
        dismiss(hired);
      }
    }
  }

  synchronized void stop() {
    stopped = true;
    Runner last = runner;
    if (last != null) {
      dismiss(last);
      Daemons.awaitEnd(last.thread, PATIENCE_MILLIS);
    }
  }

  private boolean runNext() {
    Runnable errand = pending.poll();
    try {
      if (errand != null) {
        errand.run();
      }
    } catch (Throwable failure) {
      recorder.error(failure);
    }
    return errand != null;
  }

  private boolean finishes(Runner hired) {
    hired.asked.release();
    int left;
    do {
      left = pending.size();
      try {
        if (hired.done.tryAcquire(PATIENCE_MILLIS, TimeUnit.MILLISECONDS)) {
          return true;
        }
      } catch (InterruptedException byTheHost) {
        left = Integer.MAX_VALUE;
      }
    } while (pending.size() < left);
    return false;
  }

  private void dismiss(Runner hired) {
    hired.dismissed = true;
    hired.asked.release();
    runner = null;
  }

  /** Null if there is no thread to be had, which leaves the errands to the caller. */
  private @Nullable Runner hire() {
    if (runner == null && !stopped) {
      leftBehind.removeIf(thread -> !thread.isAlive());
      try {
        if (leftBehind.size() < MOST_LEFT_BEHIND) {
          Runner started = new Runner();
          started.thread.start();
          runner = started;
        }
      } catch (OutOfMemoryError noMoreThreads) {
        return null;
      }
    }
    return runner;
  }
}
