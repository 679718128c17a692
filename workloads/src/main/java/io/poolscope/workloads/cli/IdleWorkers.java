package io.poolscope.workloads.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Three workers that wait, and count how often they begin to. It is an agent too, which watches the
 * pool's class. Each line of input is echoed with the counts.
 */
public final class IdleWorkers {
  private static final int WORKERS = 3;
  private static final AtomicInteger WAITS = new AtomicInteger();
  private static volatile boolean hooked;

  private IdleWorkers() {}

  /** Loaded after Poolscope, it sees the class as each later retransformation leaves it. */
  public static void agentmain(@Nullable String arguments, Instrumentation instrumentation)
      throws UnmodifiableClassException {
    instrumentation.addTransformer(new Watcher(), true);
    instrumentation.retransformClasses(ThreadPoolExecutor.class);
  }

  public static void main(String[] arguments) throws Exception {
    AtomicInteger made = new AtomicInteger();
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            WORKERS,
            WORKERS,
            0,
            SECONDS,
            new CountingQueue(),
            work -> new Thread(work, "idle-" + made.incrementAndGet()));
    pool.prestartAllCoreThreads();
    while (WAITS.get() < WORKERS) {
      Thread.sleep(5);
    }
    System.out.println("ready");
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, ISO_8859_1));
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      long ours =
          Thread.getAllStackTraces().keySet().stream()
              .filter(thread -> thread.getName().startsWith("poolscope"))
              .count();
      System.out.println(
          line + " waits=" + WAITS + " agentThreads=" + (ours > 0) + " hooks=" + hooked);
    }
    pool.shutdown();
  }

  private static final class Watcher implements ClassFileTransformer {
    @Override
    public byte @Nullable [] transform(
        ClassLoader loader, String name, Class<?> loaded, ProtectionDomain domain, byte[] bytes) {
      if (loaded != null && "java/util/concurrent/ThreadPoolExecutor".equals(name)) {
        hooked = new String(bytes, ISO_8859_1).contains("PoolscopeBridge");
      }
      return null;
    }
  }

  private static final class CountingQueue extends LinkedBlockingQueue<Runnable> {
    private static final long serialVersionUID = 1;

    @Override
    public Runnable take() throws InterruptedException {
      WAITS.incrementAndGet();
      return super.take();
    }
  }
}
