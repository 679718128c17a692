package io.poolscope.record;

import io.poolscope.model.ExitReason;
import io.poolscope.model.PoolState;
import io.poolscope.model.Rejection;
import io.poolscope.model.StartFault;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** All that one run of the agent has recorded, and the probes' way in. */
public final class Recorder {
  /** Throwables beyond this many at once are known by their class alone. */
  private static final int MOST_UNREAD_THROWABLES = 1024;

  public final PoolTable pools = new PoolTable(this);
  public final EventInbox events = new EventInbox(this);
  public final UnreadFailures unreadFailures = new UnreadFailures();
  public final ThreadSources threadSources = new ThreadSources(this);

  private final WeakTable<AtomicReference<WorkerRecord>> workersByThread = new WeakTable<>();
  private final AtomicLong lastWorkerId = new AtomicLong();
  private final ConcurrentLinkedQueue<Caught> throwables = new ConcurrentLinkedQueue<>();
  private final AtomicInteger throwableCount = new AtomicInteger();
  private final AtomicLong errors = new AtomicLong();
  private volatile @Nullable Throwable lastError;
  private final AtomicBoolean wanted = new AtomicBoolean();
  private volatile @Nullable Thread sampler;

  /** Only a cache of the table: a thread whose locals were wiped finds its record again. */
  private final ThreadLocal<@Nullable WorkerRecord> current =
      new ThreadLocal<@Nullable WorkerRecord>() {
        @Override
        protected @Nullable WorkerRecord initialValue() {
          return workerOf(Thread.currentThread());
        }
      };

  /** Loads what hooks will need, since loading a class is I/O under a lock. */
  public static void rehearse() {
    TaskTimes.rehearse();
    Recorder recorder = new Recorder();
    Thread thread = Thread.currentThread();
    PoolRecord pool = recorder.pools.created(new Family("") {}, thread);
    WorkerRecord worker = pool.adopt(thread, false);
    worker.beginQueued(thread);
    worker.threw(new Error());
    worker.exit(ExitReason.ABRUPT);
    pool.rejections.count(Rejection.DROPPED, thread);
    pool.startFailed(StartFault.START_THREW, null);
    pool.shutDown(PoolState.SHUTDOWN);
    pool.terminated();
    recorder.pools.list();
  }

  /** Fast, but leaves an entry in the thread: for hooks that only workers reach. */
  public @Nullable WorkerRecord currentWorker() {
    return current.get();
  }

  /** The worker that this thread is or last was. Leaves no trace in the thread. */
  public @Nullable WorkerRecord workerOf(Thread thread) {
    AtomicReference<WorkerRecord> slot = workersByThread.get(thread);
    return slot == null ? null : slot.get();
  }

  /** Counts a failure of our own. */
  public void error(Throwable failure) {
    errors(1, failure);
  }

  public void errors(long count, @Nullable Throwable latest) {
    errors.addAndGet(count);
    if (latest != null) {
      lastError = latest;
    }
  }

  public long errors() {
    return errors.get();
  }

  /** Lets go of the latest error, whose frames hold the application's classes. */
  public @Nullable Throwable takeLastError() {
    Throwable failure = lastError;
    lastError = null;
    return failure;
  }

  /** The next throwable that waits to be turned into text. */
  public @Nullable Caught nextThrowable() {
    Caught caught = throwables.poll();
    if (caught != null) {
      throwableCount.decrementAndGet();
    }
    return caught;
  }

  public void forgetCollected() {
    pools.forgetCollected();
    workersByThread.sweep();
  }

  public void samplerIs(Thread thread) {
    sampler = thread;
  }

  /** Whether a hook has asked for the sampler since the last call. */
  public boolean takeWakeUp() {
    return wanted.getAndSet(false);
  }

  public boolean wantsSampler() {
    return wanted.get();
  }

  public void wakeSampler() {
    wanted.set(true);
    unparkSampler();
  }

  /** For work that it sees by itself once it is awake. */
  void unparkSampler() {
    LockSupport.unpark(sampler);
  }

  void handOver(Caught caught) {
    if (!caught.markHandedOver()) {
      return;
    }
    if (throwableCount.get() < MOST_UNREAD_THROWABLES) {
      throwables.add(caught);
      if (throwableCount.incrementAndGet() == MOST_UNREAD_THROWABLES / 4) {
        wakeSampler();
      }
    } else {
      caught.take();
      caught.read(caught.text());
    }
  }

  long nextWorkerId() {
    return lastWorkerId.incrementAndGet();
  }

  /** One thread can be several workers in turn, if a factory hands out borrowed threads. */
  WorkerRecord register(Thread thread, WorkerRecord worker) {
    workersByThread.putIfAbsent(thread, new AtomicReference<>(worker)).set(worker);
    return worker;
  }

  WorkerRecord registerIfAbsent(Thread thread, WorkerRecord worker) {
    return Objects.requireNonNull(
        workersByThread.putIfAbsent(thread, new AtomicReference<>(worker)).get());
  }

  void becomeCurrent(WorkerRecord worker) {
    Thread thread = Thread.currentThread();
    if (workerOf(thread) != worker) {
      register(thread, worker);
    }
    current.set(worker);
  }
}
