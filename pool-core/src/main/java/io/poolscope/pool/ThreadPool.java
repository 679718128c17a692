package io.poolscope.pool;

import static io.poolscope.pool.ControlWord.MOST_WORKERS;
import static io.poolscope.pool.ControlWord.RUNNING;
import static io.poolscope.pool.ControlWord.SHUTDOWN;
import static io.poolscope.pool.ControlWord.STOP;
import static io.poolscope.pool.ControlWord.TERMINATED;
import static io.poolscope.pool.ControlWord.TIDYING;
import static io.poolscope.pool.ControlWord.pack;
import static io.poolscope.pool.ControlWord.state;
import static io.poolscope.pool.ControlWord.workerCount;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks on a changing set of worker threads that share one queue. It can stand in for {@link
 * java.util.concurrent.ThreadPoolExecutor}, and reads from top to bottom as a worker's life:
 *
 * <ol>
 *   <li>{@link #execute} finds a place for a task: a new worker, the queue, or nowhere.
 *   <li>{@link #addWorker} starts a worker.
 *   <li>{@link #runWorker} is the loop that the worker's thread runs.
 *   <li>{@link #getTask} gives it the next task, or tells it to leave.
 *   <li>{@link #processWorkerExit} cleans up after it, and replaces it if need be.
 *   <li>{@link #tryTerminate} ends a shut-down pool once the last worker has left.
 * </ol>
 *
 * <p><b>No thread is a core thread.</b> Workers are all alike. Whether one may time out depends
 * only on how many there are at that moment.
 *
 * <p><b>Who writes what.</b> Every decision reads {@link #ctl}, which callers and workers change
 * without a lock. Its count is of places taken: it rises before a thread exists and falls before
 * that thread ends, so it can briefly differ from the size of {@link #workers}. That set and the
 * statistics belong to {@link #mainLock}, which is not taken to queue or run a task. Settings are
 * volatile, and a setter wakes the idle workers to read them again.
 *
 * <p><b>Why no queued task is forgotten.</b> A caller queues its task and then reads {@code ctl}. A
 * leaving worker, or a shutdown, writes {@code ctl} and then reads the queue. Both write before
 * they read, so at least one sees what the other did and takes care of the task. The jcstress tests
 * race exactly these pairs.
 *
 * <p>Private members share their names with the JDK's pool, and the six methods above make their
 * key calls themselves, so that a tool which instruments one class by name can instrument both.
 */
public class ThreadPool extends AbstractExecutorService {
  /** The run state and the worker count; see {@link ControlWord}. */
  private final AtomicInteger ctl = new AtomicInteger(pack(RUNNING, 0));

  private final BlockingQueue<Runnable> workQueue;
  private final CountDownLatch termination = new CountDownLatch(1);

  private final ReentrantLock mainLock = new ReentrantLock();
  private final HashSet<Worker> workers = new HashSet<>();
  private int largestPoolSize;
  private long tasksOfExitedWorkers;

  private volatile int corePoolSize;
  private volatile int maximumPoolSize;

  /** In nanoseconds. */
  private volatile long keepAliveTime;

  private volatile boolean allowCoreThreadTimeOut;
  private volatile ThreadFactory threadFactory;
  private volatile RejectionPolicy handler;

  /** Makes a pool with the JDK's default thread factory, which throws when it rejects a task. */
  public ThreadPool(
      int corePoolSize,
      int maximumPoolSize,
      long keepAliveTime,
      TimeUnit unit,
      BlockingQueue<Runnable> workQueue) {
    this(
        corePoolSize,
        maximumPoolSize,
        keepAliveTime,
        unit,
        workQueue,
        Executors.defaultThreadFactory());
  }

  /** Makes a pool that throws when it rejects a task. */
  public ThreadPool(
      int corePoolSize,
      int maximumPoolSize,
      long keepAliveTime,
      TimeUnit unit,
      BlockingQueue<Runnable> workQueue,
      ThreadFactory threadFactory) {
    this(
        corePoolSize,
        maximumPoolSize,
        keepAliveTime,
        unit,
        workQueue,
        threadFactory,
        new RejectionPolicy.AbortPolicy());
  }

  /** Makes a pool with the JDK's default thread factory. */
  public ThreadPool(
      int corePoolSize,
      int maximumPoolSize,
      long keepAliveTime,
      TimeUnit unit,
      BlockingQueue<Runnable> workQueue,
      RejectionPolicy handler) {
    this(
        corePoolSize,
        maximumPoolSize,
        keepAliveTime,
        unit,
        workQueue,
        Executors.defaultThreadFactory(),
        handler);
  }

  /**
   * Makes a pool. It has no threads until the first task arrives.
   *
   * @param corePoolSize up to this many workers, each task starts a new one, and idle ones stay
   * @param maximumPoolSize how far the pool grows, which it does only while the queue refuses tasks
   * @param keepAliveTime how long a worker waits for a task before it leaves, above the core size
   * @param unit the unit of {@code keepAliveTime}
   * @param workQueue where tasks wait for a worker
   * @param threadFactory makes each worker's thread, and may return null to refuse
   * @param handler gets the tasks that the pool cannot take
   */
  public ThreadPool(
      int corePoolSize,
      int maximumPoolSize,
      long keepAliveTime,
      TimeUnit unit,
      BlockingQueue<Runnable> workQueue,
      ThreadFactory threadFactory,
      RejectionPolicy handler) {
    checkSizes(corePoolSize, maximumPoolSize);
    checkKeepAlive(keepAliveTime, false);
    this.corePoolSize = corePoolSize;
    this.maximumPoolSize = maximumPoolSize;
    this.keepAliveTime = requireNonNull(unit, "unit").toNanos(keepAliveTime);
    this.workQueue = requireNonNull(workQueue, "workQueue");
    this.threadFactory = requireNonNull(threadFactory, "threadFactory");
    this.handler = requireNonNull(handler, "handler");
  }

  // ---- 1. A task arrives ----

  /**
   * Gives the task to the first of these that takes it: a new worker within the core size, the
   * queue, a new worker within the maximum size, the rejection policy.
   */
  @Override
  public void execute(Runnable task) {
    requireNonNull(task, "task");
    if (workerCount(ctl.get()) < corePoolSize && addWorker(task, true)) {
      return;
    }
    if (state(ctl.get()) == RUNNING && workQueue.offer(task)) {
      // While we were queueing, the pool may have shut down, or its last worker may have left.
      int word = ctl.get();
      boolean takenBack = state(word) != RUNNING && remove(task);
      if (!takenBack) {
        if (workerCount(word) == 0) {
          addWorker(null, false);
        }
        return;
      }
    } else if (addWorker(task, false)) {
      return;
    }
    reject(task);
  }

  private void reject(Runnable task) {
    handler.rejectedExecution(task, this);
  }

  // ---- 2. A worker starts ----

  /**
   * A thread, and a lock that the thread holds while it runs a task. Whoever else gets the lock
   * knows that the worker is idle, and can interrupt its wait without disturbing a task.
   *
   * <p>The lock is a semaphore because it must not be reentrant: a task that resizes or shuts down
   * its own pool would find its own worker "idle". It begins locked, and the thread unlocks it on
   * arrival, so a worker that has not started is not idle either.
   */
  private final class Worker implements Runnable {
    private final Semaphore idle = new Semaphore(0);

    /** Null if the factory refused. Such a worker never joins {@link #workers}. */
    final @Nullable Thread thread;

    @Nullable Runnable firstTask;
    volatile boolean started;

    /** Written by the worker's own thread alone. */
    volatile long completedTasks;

    Worker(@Nullable Runnable firstTask) {
      this.firstTask = firstTask;
      this.thread = getThreadFactory().newThread(this);
    }

    @Override
    public void run() {
      runWorker(this);
    }

    void lock() {
      idle.acquireUninterruptibly();
    }

    void unlock() {
      idle.release();
    }

    boolean isLocked() {
      return idle.availablePermits() == 0;
    }

    void wakeIfIdle() {
      if (idle.tryAcquire()) {
        try {
          interrupt();
        } finally {
          idle.release();
        }
      }
    }

    void interrupt() {
      if (started && thread != null) {
        thread.interrupt();
      }
    }
  }

  /**
   * Starts a worker, if the pool's state and size allow one. What the factory or the thread's start
   * throws reaches the caller, after the attempt has been undone.
   *
   * @param firstTask a task that skips the queue, or null for a worker that begins at the queue
   * @param withinCore whether the limit is the core size, rather than the maximum
   */
  private boolean addWorker(@Nullable Runnable firstTask, boolean withinCore) {
    if (!reservePlace(firstTask, withinCore)) {
      return false;
    }
    Worker worker = null;
    boolean running = false;
    try {
      worker = new Worker(firstTask);
      Thread thread = worker.thread;
      if (thread != null && enrol(worker)) {
        thread.start();
        running = true;
      }
      return running;
    } finally {
      if (!running) {
        addWorkerFailed(worker);
      }
    }
  }

  /** Counts the worker before it exists, so that racing callers cannot pass the limit together. */
  private boolean reservePlace(@Nullable Runnable firstTask, boolean withinCore) {
    while (true) {
      int word = ctl.get();
      int limit = Math.min(withinCore ? corePoolSize : maximumPoolSize, MOST_WORKERS);
      boolean wanted = firstTask == null ? needsWorkers(word) : state(word) == RUNNING;
      if (!wanted || workerCount(word) >= limit) {
        return false;
      }
      if (ctl.compareAndSet(word, word + 1)) {
        return true;
      }
    }
  }

  /** Whether a worker could still get a task: more may come, or some are left from before. */
  private boolean needsWorkers(int word) {
    return state(word) == RUNNING || (state(word) == SHUTDOWN && !workQueue.isEmpty());
  }

  /**
   * Adds the worker to the set, unless the pool closed to it while the factory ran. Shutdowns take
   * the same lock, so either we see theirs or they see this worker.
   */
  private boolean enrol(Worker worker) {
    mainLock.lock();
    try {
      int lastOpenState = worker.firstTask == null ? SHUTDOWN : RUNNING;
      if (state(ctl.get()) > lastOpenState) {
        return false;
      }
      workers.add(worker);
      largestPoolSize = Math.max(largestPoolSize, workers.size());
      return true;
    } finally {
      mainLock.unlock();
    }
  }

  /** Gives back the place of a worker that never ran. It is null if the factory threw. */
  private void addWorkerFailed(@Nullable Worker worker) {
    if (worker != null) {
      strikeOff(worker);
    }
    decrementWorkerCount();
    tryTerminate();
  }

  // ---- 3. It runs tasks ----

  /**
   * The whole life of a worker's thread. Nothing is caught for good here: whatever a task, a hook
   * or the queue throws ends the worker, and goes on to the thread's uncaught-exception handler.
   */
  final void runWorker(Worker worker) {
    Runnable task = worker.firstTask;
    worker.firstTask = null;
    worker.started = true;
    worker.unlock();
    boolean abrupt = true;
    try {
      while (true) {
        if (task == null) {
          task = getTask();
        }
        if (task == null) {
          abrupt = false;
          return;
        }
        worker.lock();
        try {
          interruptOnlyIfStopping();
          beforeExecute(Thread.currentThread(), task);
          Throwable failure = null;
          try {
            task.run();
          } catch (Throwable thrown) {
            failure = thrown;
            throw thrown;
          } finally {
            afterExecute(task, failure);
          }
        } finally {
          task = null;
          worker.completedTasks = worker.completedTasks + 1;
          worker.unlock();
        }
      }
    } finally {
      processWorkerExit(worker, abrupt);
    }
  }

  /**
   * Keeps from the next task an interrupt that was meant for the last one, or for an idle wait.
   * Clearing comes first: if it swallows the interrupt of {@link #shutdownNow}, the state is
   * already there to be seen.
   */
  private void interruptOnlyIfStopping() {
    Thread.interrupted();
    if (state(ctl.get()) >= STOP) {
      Thread.currentThread().interrupt();
    }
  }

  // ---- 4. It waits for the next ----

  /**
   * Waits for a task. Null tells the worker to leave, and its place has then been given back. There
   * are three reasons: the pool is closing, it is above its maximum, or the keep-alive ran out.
   */
  private @Nullable Runnable getTask() {
    boolean lastWaitTimedOut = false;
    while (true) {
      int word = ctl.get();
      if (!needsWorkers(word)) {
        decrementWorkerCount();
        return null;
      }
      int count = workerCount(word);
      boolean aboveMinimum = count > fewestIdleWorkers();
      boolean surplus = count > maximumPoolSize || (aboveMinimum && lastWaitTimedOut);
      if (surplus && !isLastHopeOfQueuedTasks(count)) {
        // Of several workers that time out together, only as many may leave as are surplus.
        if (compareAndDecrementWorkerCount(word)) {
          return null;
        }
      } else {
        try {
          Runnable task =
              aboveMinimum ? workQueue.poll(keepAliveTime, NANOSECONDS) : workQueue.take();
          if (task != null) {
            return task;
          }
          lastWaitTimedOut = true;
        } catch (InterruptedException wokenToLookAgain) {
          lastWaitTimedOut = false;
        }
      }
    }
  }

  /** How far timeouts may shrink the pool. */
  private int fewestIdleWorkers() {
    return allowCoreThreadTimeOut ? 0 : corePoolSize;
  }

  private boolean isLastHopeOfQueuedTasks(int workerCount) {
    return workerCount == 1 && !workQueue.isEmpty();
  }

  private void decrementWorkerCount() {
    ctl.decrementAndGet();
  }

  private boolean compareAndDecrementWorkerCount(int expectedWord) {
    return ctl.compareAndSet(expectedWord, expectedWord - 1);
  }

  // ---- 5. It leaves ----

  /**
   * The last thing that a worker's thread does.
   *
   * @param abrupt whether a throwable ended it, in which case it still holds its place
   */
  private void processWorkerExit(Worker worker, boolean abrupt) {
    if (abrupt) {
      decrementWorkerCount();
    }
    strikeOff(worker);
    tryTerminate();

    int word = ctl.get();
    if (state(word) < STOP && (abrupt || isShortOfWorkers(workerCount(word)))) {
      addWorker(null, false);
    }
  }

  /** Catches, among others, the task that was queued just as the last worker decided to leave. */
  private boolean isShortOfWorkers(int workerCount) {
    return workerCount < fewestIdleWorkers() || (workerCount == 0 && !workQueue.isEmpty());
  }

  private void strikeOff(Worker worker) {
    mainLock.lock();
    try {
      workers.remove(worker);
      tasksOfExitedWorkers += worker.completedTasks;
    } finally {
      mainLock.unlock();
    }
  }

  // ---- 6. The pool ends ----

  /** Refuses new tasks from now on, and lets the queued ones run. Does not wait for them. */
  @Override
  public void shutdown() {
    mainLock.lock();
    try {
      raiseStateTo(SHUTDOWN);
      wakeIdleWorkers();
    } finally {
      mainLock.unlock();
    }
    tryTerminate();
  }

  /** Refuses new tasks, interrupts the running ones, and hands back those that were queued. */
  @Override
  public List<Runnable> shutdownNow() {
    List<Runnable> neverRun = new ArrayList<>();
    mainLock.lock();
    try {
      raiseStateTo(STOP);
      for (Worker worker : workers) {
        worker.interrupt();
      }
      workQueue.drainTo(neverRun);
      // A delay queue drains only the tasks that are due.
      for (Runnable heldBack : new ArrayList<>(workQueue)) {
        if (workQueue.remove(heldBack)) {
          neverRun.add(heldBack);
        }
      }
    } finally {
      mainLock.unlock();
    }
    tryTerminate();
    return neverRun;
  }

  private void raiseStateTo(int target) {
    ctl.updateAndGet(word -> pack(Math.max(state(word), target), workerCount(word)));
  }

  /**
   * Terminates a closing pool that has nothing left to do. It is called after everything that may
   * have been the last obstacle: a shutdown, a worker gone, a task taken out of the queue.
   */
  private void tryTerminate() {
    int word = ctl.get();
    if (needsWorkers(word) || state(word) >= TIDYING) {
      return;
    }
    mainLock.lock();
    try {
      if (workerCount(ctl.get()) > 0) {
        wakeOneWorker();
      } else if (beginTidying()) {
        try {
          terminated();
        } finally {
          ctl.set(pack(TERMINATED, 0));
          termination.countDown();
        }
      }
    } finally {
      mainLock.unlock();
    }
  }

  /** True for one caller only. If a worker has slipped in, its exit will bring us here again. */
  private boolean beginTidying() {
    int tidying = pack(TIDYING, 0);
    return ctl.compareAndSet(pack(SHUTDOWN, 0), tidying)
        || ctl.compareAndSet(pack(STOP, 0), tidying);
  }

  /**
   * After a shutdown, workers that lost the race for the last queued task wait on a queue that will
   * stay empty. One wake-up is enough, as each worker passes it on when it leaves. If the one we
   * pick is busy, it will leave unprompted.
   */
  private void wakeOneWorker() {
    if (!workers.isEmpty()) {
      workers.iterator().next().wakeIfIdle();
    }
  }

  /** Makes every waiting worker read the state and the settings again. */
  private void wakeIdleWorkers() {
    mainLock.lock();
    try {
      for (Worker worker : workers) {
        worker.wakeIfIdle();
      }
    } finally {
      mainLock.unlock();
    }
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return isTerminated() || termination.await(timeout, unit);
  }

  @Override
  public boolean isShutdown() {
    return state(ctl.get()) != RUNNING;
  }

  /** Whether the pool has been shut down but has not finished yet. */
  public boolean isTerminating() {
    int state = state(ctl.get());
    return state != RUNNING && state != TERMINATED;
  }

  @Override
  public boolean isTerminated() {
    return state(ctl.get()) == TERMINATED;
  }

  // ---- Hooks for subclasses ----

  /** Runs on the worker before each task. If it throws, the task is lost and the worker ends. */
  protected void beforeExecute(Thread thread, Runnable task) {}

  /**
   * Runs on the worker after each task.
   *
   * @param failure what the task threw. A future keeps its failure to itself, so this is null for
   *     tasks that came through {@code submit}.
   */
  protected void afterExecute(Runnable task, @Nullable Throwable failure) {}

  /** Runs once, after the last worker has left and before {@link #awaitTermination} returns. */
  protected void terminated() {}

  // ---- The queue ----

  /** The live queue. A task that is put straight into it starts no worker. */
  public BlockingQueue<Runnable> getQueue() {
    return workQueue;
  }

  /** Takes a task out of the queue, if it is there. After {@code submit}, pass the future. */
  public boolean remove(Runnable task) {
    boolean wasQueued = workQueue.remove(task);
    tryTerminate();
    return wasQueued;
  }

  /** Takes cancelled futures out of the queue, where they otherwise wait for their turn. */
  public void purge() {
    workQueue.removeIf(task -> task instanceof Future && ((Future<?>) task).isCancelled());
    tryTerminate();
  }

  // ---- Settings ----

  /** Starts one worker ahead of any task. Returns false if the core size is already reached. */
  public boolean prestartCoreThread() {
    return addWorker(null, true);
  }

  /** Fills the pool to its core size ahead of any task, and returns how many workers that took. */
  public int prestartAllCoreThreads() {
    int started = 0;
    while (addWorker(null, true)) {
      started++;
    }
    return started;
  }

  public int getCorePoolSize() {
    return corePoolSize;
  }

  /** Growing starts workers for queued tasks; shrinking lets the extra workers time out. */
  public void setCorePoolSize(int size) {
    checkSizes(size, maximumPoolSize);
    int growth = size - corePoolSize;
    corePoolSize = size;
    if (workerCount(ctl.get()) > size) {
      wakeIdleWorkers();
    }
    int useful = Math.min(growth, workQueue.size());
    while (useful > 0 && !workQueue.isEmpty() && addWorker(null, true)) {
      useful--;
    }
  }

  public int getMaximumPoolSize() {
    return maximumPoolSize;
  }

  /** Workers above the new maximum leave as soon as they are idle. */
  public void setMaximumPoolSize(int size) {
    checkSizes(corePoolSize, size);
    maximumPoolSize = size;
    if (workerCount(ctl.get()) > size) {
      wakeIdleWorkers();
    }
  }

  public long getKeepAliveTime(TimeUnit unit) {
    return unit.convert(keepAliveTime, NANOSECONDS);
  }

  /** A shorter time restarts the waits under way; a longer one applies from the next wait. */
  public void setKeepAliveTime(long time, TimeUnit unit) {
    checkKeepAlive(time, allowCoreThreadTimeOut);
    long previous = keepAliveTime;
    keepAliveTime = unit.toNanos(time);
    if (keepAliveTime < previous) {
      wakeIdleWorkers();
    }
  }

  public boolean allowsCoreThreadTimeOut() {
    return allowCoreThreadTimeOut;
  }

  /** Lets the keep-alive shrink the pool to nothing, rather than to its core size. */
  public void allowCoreThreadTimeOut(boolean allow) {
    checkKeepAlive(keepAliveTime, allow);
    boolean newlyAllowed = allow && !allowCoreThreadTimeOut;
    allowCoreThreadTimeOut = allow;
    if (newlyAllowed) {
      wakeIdleWorkers();
    }
  }

  public ThreadFactory getThreadFactory() {
    return threadFactory;
  }

  public void setThreadFactory(ThreadFactory threadFactory) {
    this.threadFactory = requireNonNull(threadFactory, "threadFactory");
  }

  public RejectionPolicy getRejectedExecutionHandler() {
    return handler;
  }

  public void setRejectedExecutionHandler(RejectionPolicy handler) {
    this.handler = requireNonNull(handler, "handler");
  }

  private static void checkSizes(int core, int maximum) {
    if (core < 0 || maximum < Math.max(core, 1)) {
      throw new IllegalArgumentException(
          "Sizes need 0 <= core <= maximum and maximum >= 1, but core is "
              + core
              + " and maximum is "
              + maximum);
    }
  }

  private static void checkKeepAlive(long time, boolean coreTimesOut) {
    if (time < 0) {
      throw new IllegalArgumentException("The keep-alive time is negative: " + time);
    }
    if (time == 0 && coreTimesOut) {
      throw new IllegalArgumentException(
          "Core threads can time out only with a keep-alive time above zero");
    }
  }

  // ---- Statistics: exact when the pool is at rest, and close while it works ----

  /** The number of workers. */
  public int getPoolSize() {
    // The last workers give back their places, and so let the pool end, before they leave the set.
    return underMainLock(() -> state(ctl.get()) >= TIDYING ? 0 : workers.size());
  }

  /** The number of workers that are running a task or still starting. */
  public int getActiveCount() {
    return underMainLock(() -> (int) workers.stream().filter(Worker::isLocked).count());
  }

  /** The most workers that the pool has had at once. */
  public int getLargestPoolSize() {
    return underMainLock(() -> largestPoolSize);
  }

  /** The number of tasks that have ended, by returning or by throwing. */
  public long getCompletedTaskCount() {
    return underMainLock(
        () -> tasksOfExitedWorkers + workers.stream().mapToLong(w -> w.completedTasks).sum());
  }

  /** The number of tasks that have ended, are running or are queued. */
  public long getTaskCount() {
    return getCompletedTaskCount() + getActiveCount() + workQueue.size();
  }

  private <T> T underMainLock(Supplier<T> reading) {
    mainLock.lock();
    try {
      return reading.get();
    } finally {
      mainLock.unlock();
    }
  }

  @Override
  public String toString() {
    String phase = isTerminated() ? "terminated" : isShutdown() ? "shutting down" : "running";
    return super.toString()
        + ("[" + phase)
        + (", workers=" + getPoolSize())
        + (", busy=" + getActiveCount())
        + (", queued=" + workQueue.size())
        + (", completed=" + getCompletedTaskCount() + "]");
  }
}
