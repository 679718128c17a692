package io.poolscope.workloads.executor;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Produces each start reason, exit reason, phase and start fault in a pool named for it. */
public final class Reasons {
  private static final long LONG = TimeUnit.HOURS.toNanos(1);
  private static final long IMPOSSIBLE_STACK = 1L << 50;
  private static final Runnable NOTHING = () -> {};

  private final String kind;
  private final List<Object> kept = new ArrayList<>();

  private Reasons(String kind) {
    this.kind = kind;
  }

  public static void main(String[] arguments) throws Exception {
    Reasons reasons = new Reasons(arguments[0]);
    reasons.coreThenShutdown();
    reasons.overflowThenKeepAlive();
    reasons.prestartThenStop();
    reasons.resize();
    reasons.rescue();
    reasons.abrupt();
    reasons.failedStarts();
    if (arguments[0].equals("jdk")) {
      reasons.schedulers();
    }
    Steps.pause("done");
    System.out.println(reasons.kept.size());
  }

  private EitherPool pool(
      int core, int max, long keepAlive, BlockingQueue<Runnable> queue, ThreadFactory threads) {
    EitherPool pool = EitherPool.of(kind, core, max, keepAlive, queue, threads);
    kept.add(pool);
    return pool;
  }

  private void coreThenShutdown() {
    CountedThreads threads = new CountedThreads("core");
    ExecutorService pool = EitherPool.bare(kind, 3, 3, LONG, new LinkedBlockingQueue<>(), threads);
    for (int i = 0; i < 10; i++) {
      pool.execute(NOTHING);
    }
    pool.shutdown();
    threads.awaitAllExited();
  }

  private void overflowThenKeepAlive() {
    CountedThreads threads = new CountedThreads("overflow");
    EitherPool pool = pool(0, 4, 1_000_000, new SynchronousQueue<>(), threads);
    CountDownLatch gate = new CountDownLatch(1);
    for (int i = 0; i < 4; i++) {
      pool.execute(Steps.heldBy(gate));
    }
    gate.countDown();
    threads.awaitAllExited();
  }

  private void prestartThenStop() {
    CountedThreads threads = new CountedThreads("prestart");
    EitherPool pool = pool(3, 3, LONG, new LinkedBlockingQueue<>(), threads);
    pool.prestartCoreThread();
    pool.prestartAllCoreThreads();
    pool.shutdownNow();
    threads.awaitAllExited();
  }

  private void resize() {
    CountedThreads threads = new CountedThreads("resize");
    EitherPool pool = pool(1, 4, LONG, new LinkedBlockingQueue<>(), threads);
    CountDownLatch gate = new CountDownLatch(1);
    for (int i = 0; i < 4; i++) {
      pool.execute(Steps.heldBy(gate));
    }
    pool.setCorePoolSize(4);
    gate.countDown();
    Steps.until(() -> pool.getCompletedTaskCount() == 4);
    pool.setCorePoolSize(1);
    pool.setMaximumPoolSize(1);
    Steps.until(() -> threads.exited.get() == 3);
  }

  private void rescue() {
    EitherPool pool = pool(0, 1, LONG, new LinkedBlockingQueue<>(), new CountedThreads("rescue"));
    pool.execute(NOTHING);
    Steps.until(() -> pool.getCompletedTaskCount() == 1);
  }

  private void abrupt() {
    CountedThreads threads = new CountedThreads("abrupt");
    AtomicBoolean queueBreaks = new AtomicBoolean();
    BlockingQueue<Runnable> queue =
        new LinkedBlockingQueue<Runnable>() {
          @Override
          public Runnable take() throws InterruptedException {
            if (queueBreaks.getAndSet(false)) {
              throw new UnsupportedOperationException("queue");
            }
            return super.take();
          }
        };
    EitherPool pool = pool(1, 1, LONG, queue, threads);
    pool.execute(new Bomb("task"));
    Steps.until(() -> threads.died.get() == 1);
    pool.execute(new Bomb("before"));
    Steps.until(() -> threads.died.get() == 2);
    pool.execute(new Bomb("after"));
    Steps.until(() -> threads.died.get() == 3);
    pool.execute(() -> queueBreaks.set(true));
    Steps.until(() -> threads.died.get() == 4);
  }

  /** Its throwable is made beforehand, so that no frame gives the phase away. */
  private static final class Bomb implements EitherPool.Hooked {
    private final String phase;
    private final RuntimeException failure = new IllegalStateException("a user's secret");

    Bomb(String phase) {
      this.phase = phase;
    }

    @Override
    public void before() {
      explodeIn("before");
    }

    @Override
    public void run() {
      explodeIn("task");
    }

    @Override
    public void after() {
      explodeIn("after");
    }

    private void explodeIn(String current) {
      if (current.equals(phase)) {
        throw failure;
      }
    }
  }

  private void failedStarts() {
    Iterator<ThreadFactory> factories =
        Arrays.<ThreadFactory>asList(
                new CountedThreads("faulty"),
                worker -> {
                  throw new SecurityException();
                },
                worker -> null,
                worker -> new Thread(null, worker, "never", IMPOSSIBLE_STACK))
            .iterator();
    EitherPool pool =
        pool(4, 4, LONG, new LinkedBlockingQueue<>(), worker -> factories.next().newThread(worker));
    int thrown = 0;
    while (factories.hasNext()) {
      try {
        pool.prestartCoreThread();
      } catch (SecurityException | OutOfMemoryError expected) {
        thrown++;
      }
    }
    System.out.println("starts-that-threw=" + thrown);
  }

  private void schedulers() throws InterruptedException, ExecutionException {
    ScheduledThreadPoolExecutor sized =
        new ScheduledThreadPoolExecutor(1, new CountedThreads("timer"));
    sized.schedule(NOTHING, 1, TimeUnit.MILLISECONDS).get();
    ScheduledThreadPoolExecutor coreless =
        new ScheduledThreadPoolExecutor(0, new CountedThreads("coreless"));
    coreless.setKeepAliveTime(1, TimeUnit.MILLISECONDS);
    coreless.schedule(NOTHING, 1, TimeUnit.HOURS);
    kept.addAll(Arrays.asList(sized, coreless));
  }
}
