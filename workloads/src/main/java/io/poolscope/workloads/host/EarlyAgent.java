package io.poolscope.workloads.host;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Another agent, which starts a pool of its own in premain, and a program that ends that pool. */
public final class EarlyAgent {
  private static final ThreadCensus THREADS = new ThreadCensus("early");
  private static final ExecutorService POOL = Executors.newFixedThreadPool(3, THREADS);

  private EarlyAgent() {}

  public static void premain(String options) throws Exception {
    POOL.submit(() -> {}).get();
    POOL.submit(() -> {}).get();
  }

  public static void main(String[] arguments) throws Exception {
    POOL.submit(() -> {}).get();
    POOL.shutdown();
    THREADS.awaitLive(0);
    Cue.report(THREADS + " " + Crashes.run());
  }
}
