package io.poolscope.workloads.cli;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Makes POOLS pools of WORKERS workers, each of which runs one task, and waits for input. */
public final class ManyPools {
  private ManyPools() {}

  public static void main(String[] arguments) throws Exception {
    ExecutorService[] pools = new ExecutorService[Integer.parseInt(arguments[0])];
    int workers = Integer.parseInt(arguments[1]);
    for (int i = 0; i < pools.length; i++) {
      String name = "tenant" + i + "-worker-1";
      pools[i] = Executors.newFixedThreadPool(workers, work -> new Thread(work, name));
      for (int task = 0; task < workers; task++) {
        pools[i].submit(() -> {}).get();
      }
    }
    System.out.println("ready");
    System.in.read();
    for (ExecutorService pool : pools) {
      pool.shutdown();
    }
  }
}
