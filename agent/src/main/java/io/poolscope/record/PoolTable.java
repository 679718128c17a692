package io.poolscope.record;

import io.poolscope.model.Event;
import io.poolscope.model.FoldedPools;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Every pool in use, the latest ended ones, and totals for the rest.
 *
 * <p>Threads that make pools take turns at the sweeping, so memory stays bounded however far the
 * sampler falls behind them.
 */
public final class PoolTable {
  private static final int MOST_ENDED = 200;
  private static final int MOST_SITES = 2048;
  private static final int MOST_FOLDED = 512;
  private static final int SWEEP_EVERY = 256;
  private static final String OTHER = "(other)";

  private final WeakTable<PoolRecord> byObject = new WeakTable<>();
  private final ConcurrentLinkedQueue<PoolRecord> open = new ConcurrentLinkedQueue<>();
  private final ConcurrentSkipListMap<String, SiteRecord> sites = new ConcurrentSkipListMap<>();
  private final AtomicInteger siteCount = new AtomicInteger();
  private final AtomicInteger untilSweep = new AtomicInteger(SWEEP_EVERY);
  private final AtomicLong lastId = new AtomicLong();
  private final Recorder recorder;

  private final TryLock sweeping = new TryLock();
  private final List<PoolRecord> ended = new ArrayList<>();
  private final Map<@Nullable SiteRecord, Integer> endedBySite = new HashMap<>();
  private final Map<String, Folded> folded = new LinkedHashMap<>();

  /** Each pool is in exactly one of the two. */
  public static final class Listing {
    /** Pools in use, the oldest first, then ended ones, the newest first. */
    public final List<PoolRecord> pools = new ArrayList<>();

    public final List<FoldedPools> folded = new ArrayList<>();
  }

  PoolTable(Recorder recorder) {
    this.recorder = recorder;
  }

  public @Nullable PoolRecord find(Object pool) {
    return byObject.get(pool);
  }

  /** Records a pool that the current thread is making. Does nothing if it is already known. */
  public PoolRecord created(Family family, Object pool) {
    PoolRecord known = find(pool);
    return known != null ? known : created(family, pool, Frames.current());
  }

  /** Records a new pool that was asked for on this stack. */
  public PoolRecord created(Family family, Object pool, StackTraceElement[] stack) {
    SiteRecord site = siteOf(family, Frames.caller(stack, pool.getClass()));
    StackTraceElement[] top = Arrays.copyOf(stack, Math.min(stack.length, Frames.DEPTH));
    StackTraceElement[] last = site.lastStack;
    StackTraceElement[] shared = Arrays.equals(top, last) ? last : top;
    site.lastStack = shared;
    site.lastCreatedAt = Clock.now();
    site.created.incrementAndGet();
    return add(
        pool, new PoolRecord(lastId.incrementAndGet(), recorder, family, pool, site, shared));
  }

  /** Records a pool that was there before the agent. Does nothing if it is already known. */
  public PoolRecord adopted(Family family, Object pool) {
    PoolRecord known = find(pool);
    return known != null
        ? known
        : add(
            pool,
            new PoolRecord(
                lastId.incrementAndGet(), recorder, family, pool, null, new StackTraceElement[0]));
  }

  /** A pool that is started again after its end gets a new record, from the same site. */
  public PoolRecord restarted(PoolRecord ended, Object pool) {
    byObject.remove(pool);
    return ended.site == null
        ? adopted(ended.family, pool)
        : created(ended.family, pool, ended.creationStack);
  }

  /** Lets another object stand for the pool, such as one loop of a group. */
  public void alias(Object part, PoolRecord pool) {
    byObject.putIfAbsent(part, pool);
  }

  public Collection<SiteRecord> sites() {
    return sites.values();
  }

  /** For the agent's threads. */
  public Listing list() {
    Listing listing = new Listing();
    sweeping.lock();
    try {
      sweep();
      listing.pools.addAll(open);
      for (int i = ended.size() - 1; i >= 0; i--) {
        listing.pools.add(ended.get(i));
      }
      for (Folded totals : folded.values()) {
        listing.folded.add(totals.describe());
      }
    } finally {
      sweeping.unlock();
    }
    return listing;
  }

  /** Lets go of the records of collected pools. */
  public void forgetCollected() {
    byObject.sweep();
  }

  private PoolRecord add(Object pool, PoolRecord record) {
    PoolRecord winner = byObject.putIfAbsent(pool, record);
    if (winner != record) {
      return winner;
    }
    open.add(record);
    recorder.events.add(new EventRecord(Event.Type.POOL_CREATED, record, null));
    if (untilSweep.decrementAndGet() <= 0 && sweeping.tryLock()) {
      try {
        sweep();
      } finally {
        sweeping.unlock();
      }
    }
    return record;
  }

  private SiteRecord siteOf(Family family, @Nullable StackTraceElement caller) {
    if (caller != null) {
      String frame = Frames.text(caller);
      SiteRecord known = sites.get(frame + family.kind);
      if (known != null) {
        return known;
      }
      if (siteCount.get() < MOST_SITES) {
        siteCount.incrementAndGet();
        return intern(new SiteRecord(frame, family.kind, Names.ofFrame(caller)));
      }
    }
    return intern(new SiteRecord(OTHER, family.kind, OTHER));
  }

  private SiteRecord intern(SiteRecord site) {
    SiteRecord earlier = sites.putIfAbsent(site.frame + site.kind, site);
    return earlier == null ? site : earlier;
  }

  private void sweep() {
    int remaining = 0;
    for (Iterator<PoolRecord> pools = open.iterator(); pools.hasNext(); ) {
      PoolRecord pool = pools.next();
      if (pool.hasEnded()) {
        pools.remove();
        keepEnded(pool);
      } else {
        remaining++;
      }
    }
    untilSweep.set(SWEEP_EVERY + remaining / 16);
  }

  /**
   * Makes room at the cost of the site with the most, so that one site cannot push out the rest.
   */
  private void keepEnded(PoolRecord pool) {
    ended.add(pool);
    endedBySite.put(pool.site, endedBySite.getOrDefault(pool.site, 0) + 1);
    if (ended.size() <= MOST_ENDED) {
      return;
    }
    int most = Collections.max(endedBySite.values());
    int index = 0;
    while (endedBySite.getOrDefault(ended.get(index).site, 0) < most) {
      index++;
    }
    PoolRecord victim = ended.remove(index);
    if (most == 1) {
      endedBySite.remove(victim.site);
    } else {
      endedBySite.put(victim.site, most - 1);
    }
    fold(victim);
  }

  private void fold(PoolRecord pool) {
    String kind = pool.family.kind;
    String createdAt = pool.site == null ? null : pool.site.frame;
    String name = pool.name();
    if (folded.size() >= MOST_FOLDED && !folded.containsKey(kind + createdAt + name)) {
      name = OTHER;
    }
    String key = kind + createdAt + name;
    Folded totals = folded.get(key);
    if (totals == null) {
      totals = new Folded(name, kind, createdAt);
      folded.put(key, totals);
    }
    totals.add(pool);
    pool.watch = null;
  }
}
