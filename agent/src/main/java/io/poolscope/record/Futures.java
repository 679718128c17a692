package io.poolscope.record;

import org.jspecify.annotations.Nullable;

/** Reads a task's state as a future, without calling it. */
public final class Futures {
  private static final String FUTURE_TASK = "java.util.concurrent.FutureTask";
  private static final String ASYNC_RUN = "java.util.concurrent.CompletableFuture$AsyncRun";
  private static final String ASYNC_SUPPLY = "java.util.concurrent.CompletableFuture$AsyncSupply";

  // The values of FutureTask.state.
  private static final int NEW = 0;
  private static final int CANCELLED = 4;

  private static final HostField STATE = new HostField(FUTURE_TASK, "state");
  private static final HostField RUNNER = new HostField(FUTURE_TASK, "runner");
  private static final HostField RUN_RESULT = new HostField(ASYNC_RUN, "dep");
  private static final HostField SUPPLY_RESULT = new HostField(ASYNC_SUPPLY, "dep");

  /** How far a task has come. */
  public enum Progress {
    NOT_A_FUTURE,
    UNSTARTED,
    STARTED,
    CANCELLED
  }

  private Futures() {}

  public static Progress progress(Object task) {
    long state = STATE.longOf(task, -1);
    if (state >= CANCELLED) {
      return Progress.CANCELLED;
    }
    if (state >= NEW) {
      return state == NEW && RUNNER.of(task) == null ? Progress.UNSTARTED : Progress.STARTED;
    }
    String type = task.getClass().getName();
    if (!type.equals(ASYNC_RUN) && !type.equals(ASYNC_SUPPLY)) {
      return Progress.NOT_A_FUTURE;
    }
    return completes(task) == null ? Progress.STARTED : Progress.UNSTARTED;
  }

  /**
   * The CompletableFuture that a task of runAsync or supplyAsync will complete, until it starts.
   */
  public static @Nullable Object completes(Object task) {
    Object result = RUN_RESULT.of(task);
    return result != null ? result : SUPPLY_RESULT.of(task);
  }
}
