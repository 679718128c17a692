package io.poolscope.workloads.executor;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/** Makes daemon threads, and counts what becomes of them. */
final class CountedThreads implements ThreadFactory {
  final AtomicInteger started = new AtomicInteger();
  final AtomicInteger exited = new AtomicInteger();
  final AtomicInteger died = new AtomicInteger();

  private final String name;
  private final AtomicInteger made = new AtomicInteger();

  CountedThreads(String name) {
    this.name = name;
  }

  @Override
  public Thread newThread(Runnable worker) {
    Thread thread =
        new Thread(
            () -> {
              started.incrementAndGet();
              try {
                worker.run();
              } catch (RuntimeException | Error fatal) {
                died.incrementAndGet();
              } finally {
                exited.incrementAndGet();
              }
            },
            name + "-" + made.incrementAndGet());
    thread.setDaemon(true);
    return thread;
  }

  /** For a pool that never fails to start a thread. */
  void awaitAllExited() {
    Steps.until(() -> exited.get() == made.get());
  }
}
