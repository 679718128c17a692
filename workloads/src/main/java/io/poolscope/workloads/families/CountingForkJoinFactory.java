package io.poolscope.workloads.families;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Makes named ForkJoin workers that count their own starts and exits. */
final class CountingForkJoinFactory implements ForkJoinPool.ForkJoinWorkerThreadFactory {
  final AtomicInteger made = new AtomicInteger();
  final AtomicInteger begun = new AtomicInteger();
  final AtomicInteger exited = new AtomicInteger();
  final AtomicInteger died = new AtomicInteger();
  volatile boolean failNextStart;
  volatile @Nullable Thread dead;
  private final String name;

  CountingForkJoinFactory(String name) {
    this.name = name;
  }

  @Override
  public ForkJoinWorkerThread newThread(ForkJoinPool pool) {
    ForkJoinWorkerThread thread =
        new ForkJoinWorkerThread(pool) {
          @Override
          protected void onStart() {
            begun.incrementAndGet();
            if (failNextStart) {
              failNextStart = false;
              throw new IllegalStateException("planned");
            }
          }

          @Override
          protected void onTermination(Throwable thrown) {
            died.addAndGet(thrown == null ? 0 : 1);
            if (thrown != null) {
              dead = this;
            }
            exited.incrementAndGet();
          }
        };
    thread.setName(name + "-" + made.incrementAndGet());
    thread.setUncaughtExceptionHandler((dead, thrown) -> {});
    return thread;
  }

  @Override
  public String toString() {
    return String.format("%s.made=%s %1$s.exited=%s %1$s.died=%s", name, made, exited, died);
  }
}
