package io.poolscope.benchmarks.programs;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RecursiveTask;

/** Fine-grained ForkJoin work: a task for every call of a naive Fibonacci. */
public final class Recursion extends RecursiveTask<Long> {
  private static final long serialVersionUID = 1;

  private final int n;

  private Recursion(int n) {
    this.n = n;
  }

  public static void main(String[] arguments) throws Exception {
    ForkJoinPool pool = new ForkJoinPool();
    Meter.Work work = () -> pool.invoke(new Recursion(28)) > 0 ? 1 : 0;
    Meter.nanosEach(1500, work);
    Meter.print("fib(28), ms", Meter.nanosEach(1500, work) / 1e6);
  }

  @Override
  protected Long compute() {
    if (n < 2) {
      return (long) n;
    }
    Recursion left = new Recursion(n - 1);
    left.fork();
    return new Recursion(n - 2).compute() + left.join();
  }
}
