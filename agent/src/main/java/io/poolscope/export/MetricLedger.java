package io.poolscope.export;

import static java.util.Collections.emptyList;

import io.poolscope.model.FoldedPools;
import io.poolscope.model.Pool;
import io.poolscope.model.Snapshot;
import io.poolscope.model.ThreadSource;
import io.prometheus.metrics.model.snapshots.Labels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps counters that never go back, though pools come, go and change their names. Each label is
 * credited with what its pools gained since the last snapshot. When a pool folds, the folded totals
 * gain all of its counts at once, so what was already credited is set against that gain.
 */
final class MetricLedger {
  /** A listed pool or a folded total, as last seen. */
  private static final class Account {
    final List<@Nullable String> origin;
    final MetricCounts seen = new MetricCounts();
    String name = "";
    Labels labels = Labels.EMPTY;

    Account(String kind, @Nullable String site) {
      origin = Arrays.asList(kind, site);
    }
  }

  private final MetricLabels poolLabels = new MetricLabels();
  private final Map<Labels, MetricCounts> totals = new LinkedHashMap<>();

  /** By a pool's id, or by a folded total's name, kind and site. */
  private Map<Object, Account> accounts = new HashMap<>();

  private long unpooledStarts;

  void update(Snapshot snapshot) {
    List<ThreadSource> sources = snapshot.unpooledThreads();
    if (sources != null) {
      unpooledStarts =
          Math.max(unpooledStarts, sources.stream().mapToLong(ThreadSource::started).sum());
    }
    Map<Object, Account> gone = accounts;
    accounts = new HashMap<>();
    for (Pool pool : snapshot.pools()) {
      Account account = carryOver(gone, pool.id(), pool.name(), pool.kind(), pool.createdAt());
      credit(account, account.seen.raiseTo(MetricCounts.of(pool)));
    }
    Map<Account, MetricCounts> gains = new LinkedHashMap<>();
    for (FoldedPools folded : snapshot.folded()) {
      Object key = Arrays.asList(folded.name(), folded.kind(), folded.createdAt());
      Account account = carryOver(gone, key, folded.name(), folded.kind(), folded.createdAt());
      gains.put(account, account.seen.raiseTo(MetricCounts.of(folded)));
    }
    setOff(new ArrayList<>(gone.values()), gains);
    gains.forEach(this::credit);
  }

  Map<Labels, MetricCounts> totals() {
    return totals;
  }

  long unpooledStarts() {
    return unpooledStarts;
  }

  /** Null if the pool was not listed in the last snapshot. */
  @Nullable Labels labelsOf(long poolId) {
    Account account = accounts.get(poolId);
    return account == null ? null : account.labels;
  }

  String labelOf(String poolName, @Nullable String site) {
    return poolLabels.of(poolName, site);
  }

  private Account carryOver(
      Map<Object, Account> earlier, Object key, String name, String kind, @Nullable String site) {
    Account account = earlier.remove(key);
    if (account == null) {
      account = new Account(kind, site);
    }
    if (account.labels.isEmpty() || !account.name.equals(name)) {
      account.name = name;
      account.labels = Labels.of("pool", labelOf(name, site), "kind", kind);
    }
    accounts.put(key, account);
    return account;
  }

  /**
   * A pool folds under its own name, unless it was renamed since, or the totals ran out of room.
   */
  private static void setOff(List<Account> gone, Map<Account, MetricCounts> gains) {
    setOffBy(account -> Arrays.asList(account.name, account.origin), gone, gains);
    setOffBy(account -> account.origin, gone, gains);
    setOffBy(account -> "anywhere", gone, gains);
  }

  private static void setOffBy(
      Function<Account, Object> match, List<Account> gone, Map<Account, MetricCounts> gains) {
    Map<Object, List<MetricCounts>> candidates = new HashMap<>();
    gains.forEach(
        (account, gain) -> {
          if (gain.get(MetricCounts.Counter.POOLS, 0) > 0) {
            candidates.computeIfAbsent(match.apply(account), any -> new ArrayList<>()).add(gain);
          }
        });
    for (Account account : gone) {
      for (MetricCounts gain : candidates.getOrDefault(match.apply(account), emptyList())) {
        gain.cancel(account.seen);
      }
    }
  }

  private void credit(Account account, MetricCounts gain) {
    totals.computeIfAbsent(account.labels, labels -> new MetricCounts()).add(gain);
  }
}
