package io.poolscope.demo.faults;

import io.poolscope.demo.Run;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicInteger;

/** Tasks that throw, for two different causes, and take their worker with them each time. */
public final class Crashes {
  private Crashes() {}

  public static void start(Run run) {
    ExecutorService pool = run.kind().create(run.fixed(4));
    AtomicInteger rows = new AtomicInteger();
    run.every(
        50,
        () -> {
          int row = rows.incrementAndGet();
          pool.execute(() -> importRow(run, row));
        });
  }

  private static void importRow(Run run, int row) {
    run.work(5);
    try {
      validate(row);
    } catch (RuntimeException badRow) {
      if (!run.cured()) {
        throw badRow;
      }
    }
  }

  private static void validate(int row) {
    if (row % 30 == 0) {
      throw new IllegalStateException("Row " + row + " names a closed account");
    }
    if (row % 10 == 0) {
      throw new NumberFormatException("Row " + row + " has the price \"n/a\"");
    }
  }
}
