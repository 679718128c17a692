package io.poolscope.benchmarks.programs;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Many pools of ten workers, each of which has run some tasks. Then it pauses, or measures its
 * rest.
 */
public final class Crowd {
  private static final int WORKERS = 10;
  private static final int TASKS = 300;

  /** Figures for the last minute need no more work after this long. */
  private static final int SETTLE_SECONDS = 90;

  private static final int MEASURED_SECONDS = 10;

  private Crowd() {}

  public static void main(String[] arguments) throws Exception {
    List<ExecutorService> pools = new ArrayList<>();
    for (int i = 0; i < Integer.parseInt(arguments[0]); i++) {
      String name = "service" + i + "-worker-";
      AtomicInteger number = new AtomicInteger();
      ExecutorService pool =
          Executors.newFixedThreadPool(
              WORKERS, worker -> new Thread(worker, name + number.incrementAndGet()));
      pools.add(pool);
    }
    for (ExecutorService pool : pools) {
      pool.invokeAll(Collections.nCopies(TASKS, System::nanoTime));
    }
    if (arguments.length == 1) {
      Meter.pause();
    } else {
      rest();
    }
    pools.forEach(ExecutorService::shutdown);
  }

  private static void rest() throws InterruptedException {
    TimeUnit.SECONDS.sleep(MEASURED_SECONDS);
    Meter.print("retained heap, MiB", Meter.retainedMib());
    Meter.print(
        "CPU in the first " + SETTLE_SECONDS + " s of rest, % of a core",
        percentOfACore(SETTLE_SECONDS - MEASURED_SECONDS));
    Meter.print("CPU after that, % of a core", percentOfACore(3 * MEASURED_SECONDS));
  }

  /** Of the whole process, so that compiling and collecting on the agent's behalf count too. */
  private static double percentOfACore(int seconds) throws InterruptedException {
    long before = cpuNanos();
    TimeUnit.SECONDS.sleep(seconds);
    return 100.0 * (cpuNanos() - before) / TimeUnit.SECONDS.toNanos(seconds);
  }

  private static long cpuNanos() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
  }
}
