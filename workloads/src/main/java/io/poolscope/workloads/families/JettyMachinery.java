package io.poolscope.workloads.families;

import static io.poolscope.workloads.families.ServerScript.step;
import static io.poolscope.workloads.families.ServerScript.until;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.ExecutionStrategy;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;

/**
 * Runs Jetty's own strategy and reserved threads as a connector does, so that requests run inside
 * that machinery. Then it stops the pool and starts it again.
 */
public final class JettyMachinery {
  private static final int REQUESTS = 200;

  private final BlockingQueue<Runnable> selected = new LinkedBlockingQueue<>();
  private final QueuedThreadPool pool = new QueuedThreadPool(32, 4);
  private final AtomicInteger begun = new AtomicInteger();
  private final Semaphore gate = new Semaphore(0);

  /** Lasts until the gate opens. */
  public final class Request implements Runnable {
    @Override
    public void run() {
      begun.incrementAndGet();
      gate.acquireUninterruptibly();
    }
  }

  /** The one argument is the name of this version's strategy class. */
  public static void main(String[] arguments) throws Exception {
    new JettyMachinery().play(Class.forName(arguments[0]));
  }

  private void play(Class<?> strategyClass) throws Exception {
    pool.setReservedThreads(2);
    pool.start();
    ExecutionStrategy.Producer selector = this::select;
    ExecutionStrategy strategy =
        (ExecutionStrategy)
            strategyClass
                .getConstructor(ExecutionStrategy.Producer.class, Executor.class)
                .newInstance(selector, pool);
    ((LifeCycle) strategy).start();
    strategy.dispatch();
    until(() -> pool.tryExecute(new Request()));
    selected.add(new Request());
    until(() -> begun.get() == 2);
    step("ready");

    gate.release(REQUESTS);
    while (begun.get() < REQUESTS) {
      int before = begun.get();
      selected.add(new Request());
      until(() -> begun.get() > before);
    }
    step("requests=" + begun + " served");

    ((LifeCycle) strategy).stop();
    pool.setStopTimeout(1000);
    pool.stop();
    pool.start();
    step("restarted");
  }

  private @Nullable Runnable select() {
    try {
      return selected.take();
    } catch (InterruptedException stopping) {
      return null;
    }
  }
}
