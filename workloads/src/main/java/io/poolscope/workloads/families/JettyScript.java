package io.poolscope.workloads.families;

import java.util.concurrent.Executor;
import org.eclipse.jetty.util.BlockingArrayQueue;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Jetty's pool. It also has a job that throws, and a throw in one worker's own loop. */
public final class JettyScript extends ServerScript {
  private QueuedThreadPool pool;
  private volatile Thread newest;
  private volatile Thread doomed;
  private volatile Thread lastSeen;

  public static void main(String[] arguments) throws Exception {
    new JettyScript().play();
  }

  @Override
  Executor start() throws Exception {
    pool =
        new QueuedThreadPool(MAX, MIN, IDLE_MILLIS, 0, new BlockingArrayQueue<>(CAPACITY), null) {
          @Override
          public Thread newThread(Runnable runner) {
            return JettyScript.this.newThread(runner);
          }

          /** The workers' loop asks before each wait. */
          @Override
          public int getIdleTimeout() {
            if (Thread.currentThread() == doomed) {
              lastSeen = null;
              doomed = null;
              throw new IllegalStateException("broken loop");
            }
            if (Thread.currentThread() == newest) {
              lastSeen = newest;
            }
            return super.getIdleTimeout();
          }
        };
    pool.setName("web");
    pool.start();
    return pool;
  }

  @Override
  Thread thread(Runnable body, String name) {
    newest = new Thread(body, name);
    return newest;
  }

  @Override
  void growMinimum() {
    pool.setMinThreads(MIN + 1);
  }

  @Override
  void particulars() throws Exception {
    // Jetty 9 survives this, and later ones replace the worker.
    Thread victim = newest;
    doomed = victim;
    until(() -> doomed == null && (lastSeen == victim || !victim.isAlive()));

    pool.execute(
        () -> {
          tasks.incrementAndGet();
          throw new IllegalStateException("bad request");
        });
    until(() -> tasks.get() == MAX + CAPACITY + 1);
  }

  @Override
  void stop() throws Exception {
    pool.stop();
  }
}
