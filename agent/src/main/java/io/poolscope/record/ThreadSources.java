package io.poolscope.record;

import io.poolscope.model.ThreadSource;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The platform threads that were started outside any pool, by the code that started them.
 *
 * <p>Their ends have no hook: a sweep of this table finds them. It also finds the threads that a
 * pool could claim only once they ran, and takes those starts back.
 */
public final class ThreadSources extends WeakTable<ThreadSources.Start> {
  /** Further places share one entry. */
  private static final int MOST_SOURCES = 512;

  private static final String OTHER = "(other)";

  private final Recorder recorder;
  private final ConcurrentSkipListMap<String, ThreadSourceRecord> sources =
      new ConcurrentSkipListMap<>();
  private final AtomicInteger sourceCount = new AtomicInteger();

  /** One thread that has not been seen to end. It has no source if a pool counts it. */
  static final class Start extends WeakReference<Thread> {
    final long at = Clock.now();
    volatile @Nullable ThreadSourceRecord source;

    Start(Thread thread, @Nullable ThreadSourceRecord source) {
      super(thread);
      this.source = source;
    }
  }

  ThreadSources(Recorder recorder) {
    this.recorder = recorder;
  }

  /** This thread, not yet started, is counted by a pool that keeps no record of it. */
  public void pooled(Thread thread) {
    putIfAbsent(thread, new Start(thread, null));
  }

  /** The current thread has just started this one. */
  public void started(Thread thread) {
    if (get(thread) == null) {
      ThreadSourceRecord source = sourceOf(Frames.caller(Frames.current(), thread.getClass()));
      Start start = new Start(thread, source);
      source.started(Frames.nameOf(thread), start.at);
      putIfAbsent(thread, start);
    }
  }

  /** The busiest first. For the agent's threads. */
  public List<ThreadSource> describe() {
    sweep();
    long now = Clock.now();
    List<ThreadSource> described = new ArrayList<>();
    for (ThreadSourceRecord record : sources.values()) {
      ThreadSource source = record.describe(now);
      int rank = described.size();
      while (rank > 0 && described.get(rank - 1).started() < source.started()) {
        rank--;
      }
      if (source.started() > 0) {
        described.add(rank, source);
      }
    }
    return described;
  }

  /** Can be asked again about an entry that has expired, so each is settled only once. */
  @Override
  protected boolean expired(Start start, boolean collected) {
    ThreadSourceRecord source = start.source;
    Thread thread = start.get();
    if (source == null) {
      // The starter of a pool's thread may still have to find this entry, however soon it ended.
      return thread == null;
    }
    boolean alive = thread != null && thread.isAlive();
    if (thread != null && recorder.workerOf(thread) != null) {
      source.withdraw(start.at);
    } else if (!alive) {
      source.ended();
    } else {
      return false;
    }
    start.source = null;
    return true;
  }

  private ThreadSourceRecord sourceOf(@Nullable StackTraceElement caller) {
    String frame = caller == null ? OTHER : Frames.text(caller);
    ThreadSourceRecord known = sources.get(frame);
    if (known != null) {
      return known;
    }
    String place = sourceCount.get() < MOST_SOURCES ? frame : OTHER;
    ThreadSourceRecord made = new ThreadSourceRecord(place);
    ThreadSourceRecord earlier = sources.putIfAbsent(place, made);
    if (earlier != null) {
      return earlier;
    }
    sourceCount.incrementAndGet();
    return made;
  }
}
