package io.poolscope.demo.faults;

import io.poolscope.demo.Run;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;

/** Every event gets a thread of its own. The cure is a shared pool. */
public final class Unpooled {
  private Unpooled() {}

  public static void start(Run run) {
    ThreadFactory threads = run.threads();
    Executor events =
        run.cured() ? run.kind().create(run.fixed(2)) : task -> threads.newThread(task).start();
    run.every(5, () -> events.execute(() -> run.work(1)));
  }
}
