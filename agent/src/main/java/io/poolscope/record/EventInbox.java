package io.poolscope.record;

import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Events on their way from any thread to the agent's. When that falls behind, the noisiest pools
 * lose their routine events first.
 */
public final class EventInbox {
  private static final int WAKE_AT = 512;
  private static final int MOST_OF_ONE_POOL = 4096;
  private static final int CROWDED = 8192;

  /** What a pool that the sampler knows may always have pending, and rare events on top. */
  private static final int RESERVE = 256;

  private final ConcurrentLinkedQueue<EventRecord> queue = new ConcurrentLinkedQueue<>();
  private final AtomicInteger size = new AtomicInteger();
  private final AtomicLong total = new AtomicLong();
  private final Recorder recorder;

  EventInbox(Recorder recorder) {
    this.recorder = recorder;
  }

  void add(EventRecord event) {
    PoolRecord pool = event.pool;
    int room = size.get() < CROWDED ? MOST_OF_ONE_POOL : pool.watch == null ? 0 : RESERVE;
    if (!event.isRoutine() && room > 0) {
      room = pool.rareEventsPending.get() < RESERVE ? Integer.MAX_VALUE : room;
    }
    if (pool.pendingEvents.get() >= room) {
      pool.droppedEvents.incrementAndGet();
      total.incrementAndGet();
      return;
    }
    count(event, 1);
    queue.add(event);
    if (size.incrementAndGet() == WAKE_AT) {
      recorder.unparkSampler();
    }
  }

  /** The oldest event. One reader at a time. */
  public @Nullable EventRecord peek() {
    return queue.peek();
  }

  public void remove(EventRecord oldest) {
    queue.remove();
    count(oldest, -1);
    size.decrementAndGet();
  }

  public boolean isBackedUp() {
    return size.get() >= WAKE_AT;
  }

  /** How many events never got in. */
  public long dropped() {
    return total.get();
  }

  private static void count(EventRecord event, int change) {
    event.pool.pendingEvents.addAndGet(change);
    if (!event.isRoutine()) {
      event.pool.rareEventsPending.addAndGet(change);
    }
  }
}
