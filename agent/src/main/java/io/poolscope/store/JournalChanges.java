package io.poolscope.store;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.poolscope.model.Finding;
import io.poolscope.model.History;
import io.poolscope.model.ImmutableAgentHealth;
import io.poolscope.model.ImmutableFinding;
import io.poolscope.model.ImmutableHistory;
import io.poolscope.model.ImmutablePool;
import io.poolscope.model.ImmutablePoolDetail;
import io.poolscope.model.ImmutableSnapshot;
import io.poolscope.model.Pool;
import io.poolscope.model.PoolDetail;
import io.poolscope.model.Recording;
import io.poolscope.model.Sample;
import io.poolscope.model.Snapshot;
import io.poolscope.model.Worker;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Remembers what one part of the journal holds of pools and findings, and writes what differs. */
final class JournalChanges {
  /** A pool's line is about as long as this many workers'. */
  private static final int POOL_WEIGHT = 8;

  private static final int FINDING_WEIGHT = 4;
  private static final long LASTING_MILLIS = 10_000;

  /** What the file holds of one pool. */
  private static final class Written {
    @Nullable Pool pool;
    @Nullable Sample fine;
    @Nullable Sample coarse;
    Set<Long> exitedWorkers = Collections.emptySet();
  }

  private final Recording recording;
  private final JournalFile file;
  private final Map<Long, Written> pools = new HashMap<>();
  private Map<String, Finding> findings = new HashMap<>();
  private @Nullable Snapshot frame;

  JournalChanges(Recording recording, JournalFile file) {
    this.recording = recording;
    this.file = file;
  }

  /** Writes the findings that came, went or changed their standing. True if there were any. */
  boolean writeTurns(List<Finding> current) throws IOException {
    return writeFindings(current, JournalChanges::sameStanding) > 0;
  }

  /** Returns how much that took, in workers or their like. */
  int writeState(boolean last) throws IOException {
    Snapshot snapshot = recording.snapshot();
    int weight = writeFrame(snapshot) + snapshot.pools().size() / POOL_WEIGHT;
    for (Pool pool : snapshot.pools()) {
      Written written = pools.computeIfAbsent(pool.id(), id -> new Written());
      if (!pool.equals(written.pool)) {
        weight += writePool(pool, written);
      }
    }
    Set<Long> listed = snapshot.pools().stream().map(Pool::id).collect(toSet());
    for (Long id : pools.keySet()) {
      if (!listed.contains(id)) {
        file.append(JournalLine.with(line -> line.unlisted = id));
      }
    }
    pools.keySet().retainAll(listed);
    weight +=
        FINDING_WEIGHT
            * writeFindings(
                snapshot.findings(), last ? Finding::equals : JournalChanges::merelyLasts);
    file.append(JournalLine.with(line -> line.at = snapshot.takenAt()));
    return weight;
  }

  private int writeFindings(List<Finding> current, BiPredicate<Finding, Finding> closeEnough)
      throws IOException {
    Map<String, Finding> held = new HashMap<>();
    int lines = 0;
    for (Finding finding : current) {
      Finding earlier = findings.get(JournalLine.identity(finding));
      if (earlier != null && closeEnough.test(earlier, finding)) {
        held.put(JournalLine.identity(finding), earlier);
      } else {
        file.append(JournalLine.with(line -> line.finding = finding));
        held.put(JournalLine.identity(finding), finding);
        lines++;
      }
    }
    for (Finding earlier : findings.values()) {
      if (!held.containsKey(JournalLine.identity(earlier))) {
        file.append(JournalLine.with(line -> line.withdrawn = earlier));
      }
    }
    findings = held;
    return lines;
  }

  private static boolean sameStanding(Finding earlier, Finding now) {
    return earlier.active() == now.active() && earlier.severity() == now.severity();
  }

  /** An active finding's last time moves on constantly, which alone is seldom worth a line. */
  private static boolean merelyLasts(Finding earlier, Finding now) {
    return now.lastAt() - earlier.lastAt() < LASTING_MILLIS
        && ImmutableFinding.copyOf(earlier).withLastAt(now.lastAt()).equals(now);
  }

  private int writeFrame(Snapshot snapshot) throws IOException {
    ImmutableSnapshot rest =
        ImmutableSnapshot.copyOf(snapshot).withPools(emptyList()).withFindings(emptyList());
    Snapshot timeless =
        rest.withTakenAt(0)
            .withAgent(ImmutableAgentHealth.copyOf(rest.agent()).withSamplerMillis(0));
    if (timeless.equals(frame)) {
      return 0;
    }
    file.append(JournalLine.with(line -> line.snapshot = rest));
    frame = timeless;
    return rest.sites().size() + rest.folded().size();
  }

  private int writePool(Pool listed, Written written) throws IOException {
    Pool detailed = recording.pool(listed.id());
    PoolDetail detail = detailed == null ? null : detailed.detail();
    if (detailed == null || detail == null) {
      file.append(JournalLine.with(line -> line.pool = listed));
      return POOL_WEIGHT;
    }
    PoolDetail news = file.hasRoomForHistory() ? news(detail, written) : withoutPast(detail);
    file.append(
        JournalLine.with(line -> line.pool = ImmutablePool.copyOf(detailed).withDetail(news)));
    written.pool = listed;
    written.fine = last(detail.history().fine());
    written.coarse = last(detail.history().coarse());
    written.exitedWorkers = detail.exitedWorkers().stream().map(Worker::id).collect(toSet());
    return POOL_WEIGHT * (1 + detail.stacks().size()) + detail.liveWorkers().size();
  }

  private static PoolDetail news(PoolDetail detail, Written written) {
    History history =
        ImmutableHistory.builder()
            .fine(since(written.fine, detail.history().fine()))
            .coarse(since(written.coarse, detail.history().coarse()))
            .build();
    return ImmutablePoolDetail.copyOf(detail)
        .withHistory(history)
        .withExitedWorkers(
            detail.exitedWorkers().stream()
                .filter(worker -> !written.exitedWorkers.contains(worker.id()))
                .collect(toList()));
  }

  private static PoolDetail withoutPast(PoolDetail detail) {
    return ImmutablePoolDetail.copyOf(detail)
        .withHistory(ImmutableHistory.builder().build())
        .withExitedWorkers(emptyList());
  }

  /** The last sample may be of a period that is still open, and so come again with more in it. */
  private static List<Sample> since(@Nullable Sample last, List<Sample> samples) {
    return samples.stream()
        .filter(sample -> last == null || (sample.at() >= last.at() && !sample.equals(last)))
        .collect(toList());
  }

  private static @Nullable Sample last(List<Sample> samples) {
    return samples.isEmpty() ? null : samples.get(samples.size() - 1);
  }
}
