package io.poolscope.pool;

/**
 * Packs a pool's run state and its worker count into one {@code int}, so that one compare-and-set
 * can say "add a worker, provided that nobody has shut the pool down".
 *
 * <p>The state is a signed number in the top three bits, and only ever rises:
 *
 * <pre>
 * RUNNING --shutdown()--&gt; SHUTDOWN --no tasks, no workers--&gt; TIDYING --&gt; TERMINATED
 *    |                        |                                 ^
 *    +-----shutdownNow()------+--&gt; STOP -------no workers-------+
 * </pre>
 *
 * The count has the low bits, so adding one to the word adds one worker.
 */
final class ControlWord {
  /** Accepts tasks and runs them. */
  static final int RUNNING = -1;

  /** Accepts no task, but still runs those that are queued. */
  static final int SHUTDOWN = 0;

  /** Takes nothing more from the queue, and interrupts the tasks that are running. */
  static final int STOP = 1;

  /** No worker is left, and one thread is running the termination hook. */
  static final int TIDYING = 2;

  /** The termination hook has returned. */
  static final int TERMINATED = 3;

  private static final int STATE_SHIFT = 29;

  /** The largest count that fits below the state. */
  static final int MOST_WORKERS = (1 << STATE_SHIFT) - 1;

  private ControlWord() {}

  static int pack(int state, int workerCount) {
    return (state << STATE_SHIFT) | workerCount;
  }

  static int state(int word) {
    return word >> STATE_SHIFT;
  }

  static int workerCount(int word) {
    return word & MOST_WORKERS;
  }
}
