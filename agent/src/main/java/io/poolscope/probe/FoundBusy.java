package io.poolscope.probe;

import io.poolscope.record.PoolRecord;
import io.poolscope.record.WorkerRecord;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Adopts workers whose pool keeps no note of who is busy, so that only their stacks can tell. The
 * end of a task that began before the attach passes no hook, so the stack has to tell that too.
 */
final class FoundBusy {
  private final Set<WorkerRecord> workers = ConcurrentHashMap.newKeySet();
  private final String[] taskFrames;

  /** Each is the start of a class and method name that is on the stack only during a task. */
  FoundBusy(String... taskFrames) {
    this.taskFrames = taskFrames;
  }

  /** On our thread. */
  WorkerRecord adopt(PoolRecord pool, Thread thread) {
    WorkerRecord known = pool.recorder.workerOf(thread);
    if (known != null) {
      return known;
    }
    boolean busy = isInTask(thread);
    WorkerRecord worker = pool.adopt(thread, busy);
    if (busy) {
      workers.add(worker);
    }
    return worker;
  }

  /** On our thread: ends the tasks that have left the stacks of this pool's workers. */
  void review(PoolRecord pool) {
    for (WorkerRecord worker : workers) {
      if (worker.pool == pool && !isInTask(worker.thread()) && workers.remove(worker)) {
        worker.end();
      }
    }
  }

  /** On the worker's thread, which has reached a hook that comes before a task or its exit. */
  void movedOn(WorkerRecord worker) {
    if (worker.isBusy()) {
      workers.remove(worker);
      worker.end();
    }
  }

  private boolean isInTask(@Nullable Thread thread) {
    if (thread == null) {
      return false;
    }
    for (StackTraceElement frame : thread.getStackTrace()) {
      String method = frame.getClassName() + "." + frame.getMethodName();
      for (String prefix : taskFrames) {
        if (method.startsWith(prefix)) {
          return true;
        }
      }
    }
    return false;
  }
}
