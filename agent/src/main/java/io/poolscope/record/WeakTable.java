package io.poolscope.record;

import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Maps the application's objects, held weakly and compared by identity, to our records.
 *
 * <p>Any thread reads and adds without a lock. Entries are added at the head of a chain, and only
 * the one sweeping thread unlinks them. There is no reference queue, since its lock could deadlock
 * the virtual-thread scheduler.
 */
public class WeakTable<V> {
  private static final int BUCKETS = 2048;

  private final AtomicReferenceArray<@Nullable Entry<V>> buckets =
      new AtomicReferenceArray<>(BUCKETS);
  private final AtomicInteger size = new AtomicInteger();
  private final TryLock sweeping = new TryLock();
  private volatile int sweepAbove = BUCKETS;

  private static final class Entry<V> extends WeakReference<Object> {
    final V value;
    final int hash;
    volatile @Nullable Entry<V> next;

    Entry(Object key, int hash, V value) {
      super(key);
      this.hash = hash;
      this.value = value;
    }
  }

  public final @Nullable V get(Object key) {
    int hash = System.identityHashCode(key);
    return find(buckets.get(hash & (BUCKETS - 1)), key, hash);
  }

  /** Returns the value that the key now has: this one, or one that was there first. */
  public final V putIfAbsent(Object key, V value) {
    Entry<V> entry = new Entry<>(key, System.identityHashCode(key), value);
    int bucket = entry.hash & (BUCKETS - 1);
    Entry<V> head;
    do {
      head = buckets.get(bucket);
      V earlier = find(head, key, entry.hash);
      if (earlier != null) {
        return earlier;
      }
      entry.next = head;
    } while (!buckets.compareAndSet(bucket, head, entry));
    if (size.incrementAndGet() > sweepAbove) {
      sweep();
    }
    return value;
  }

  /** The entry itself goes at the next sweep. */
  public final void remove(Object key) {
    int bucket = System.identityHashCode(key) & (BUCKETS - 1);
    for (Entry<V> entry = buckets.get(bucket); entry != null; entry = entry.next) {
      if (entry.get() == key) {
        entry.clear();
      }
    }
  }

  public final int size() {
    return size.get();
  }

  /** Drops the entries that have expired, or returns false if another thread is doing so. */
  public final boolean sweep() {
    if (!sweeping.tryLock()) {
      return false;
    }
    try {
      for (int bucket = 0; bucket < BUCKETS && size.get() > 0; bucket++) {
        sweep(bucket);
      }
      sweepAbove = size.get() + size.get() / 8 + BUCKETS;
    } finally {
      sweeping.unlock();
    }
    return true;
  }

  /** Asked of every entry in a sweep. */
  protected boolean expired(V value, boolean collected) {
    return collected;
  }

  private void sweep(int bucket) {
    Entry<V> previous = null;
    for (Entry<V> entry = buckets.get(bucket); entry != null; entry = entry.next) {
      if (!expired(entry.value, entry.get() == null)) {
        previous = entry;
      } else if (previous != null) {
        previous.next = entry.next;
        size.decrementAndGet();
      } else if (buckets.compareAndSet(bucket, entry, entry.next)) {
        size.decrementAndGet();
      } else {
        previous = entry;
      }
    }
  }

  private static <V> @Nullable V find(@Nullable Entry<V> head, Object key, int hash) {
    for (Entry<V> entry = head; entry != null; entry = entry.next) {
      if (entry.hash == hash && entry.get() == key) {
        return entry.value;
      }
    }
    return null;
  }
}
