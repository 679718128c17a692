package io.poolscope.workloads.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.HOURS;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Starts with a calm pool, and one named in markup that has lost two workers. Each input line,
 * {@code NAME POOLS WORKERS}, then adds that many pools of that size.
 */
public final class Exhibits {
  /** Would end the offline page's data, and add elements, if it were ever parsed as HTML. */
  public static final String MARKUP = "</script><!--<img src=x onerror=alert(1)><u>&amp;\"é";

  public static final String MESSAGE = "<u>no such order</u>";

  private static final List<ThreadPoolExecutor> POOLS = new ArrayList<>();
  private static final BlockingQueue<Thread> DEAD = new LinkedBlockingQueue<>();

  private Exhibits() {}

  public static void main(String[] args) throws Exception {
    ThreadPoolExecutor calm = pool("calm", 3);
    calm.submit(() -> {}).get();
    calm.setMaximumPoolSize(7);

    ThreadPoolExecutor crashing = pool(MARKUP, 1);
    for (int i = 0; i < 2; i++) {
      crashing.execute(Exhibits::fail);
      DEAD.take().join();
    }
    System.out.println("ready");

    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      String[] words = line.split(" ");
      for (int i = 1; i <= Integer.parseInt(words[1]); i++) {
        pool(words[0] + "-" + i + "-pool", Integer.parseInt(words[2]));
      }
      System.out.println("made " + words[0]);
    }
  }

  private static void fail() {
    throw new IllegalStateException(MESSAGE);
  }

  private static ThreadPoolExecutor pool(String name, int size) {
    AtomicInteger number = new AtomicInteger();
    ThreadFactory factory =
        task -> {
          Thread thread = new Thread(task, name + "-" + number.incrementAndGet());
          thread.setDaemon(true);
          thread.setUncaughtExceptionHandler((dead, thrown) -> DEAD.add(dead));
          return thread;
        };
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(size, size, 1, HOURS, new LinkedBlockingQueue<>(), factory);
    pool.prestartAllCoreThreads();
    POOLS.add(pool);
    return pool;
  }
}
