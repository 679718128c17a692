package io.poolscope.export;

import io.poolscope.model.Event;
import io.poolscope.model.Labelled;
import io.poolscope.model.Phase;
import io.poolscope.model.Pool;
import io.poolscope.model.PoolDetail;
import io.poolscope.model.Snapshot;
import io.poolscope.model.Thrown;
import io.poolscope.model.Worker;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * All that a dump knows of each worker. Events and worker records are dropped independently, and a
 * journal has only events, so a lane is pieced together from both.
 */
public final class TraceLanes {
  /** One worker. Null is "not known". */
  public static final class Lane {
    public final long worker;
    public String thread = "";
    public @Nullable Long startedAt;
    public @Nullable String startReason;
    public @Nullable String startedBy;
    public @Nullable String startSite;
    public @Nullable Long replaces;
    public @Nullable Long exitedAt;
    public @Nullable String exitReason;
    public @Nullable Long tasks;
    public @Nullable String taskType;
    public @Nullable Phase phase;
    public @Nullable Thrown thrown;
    public @Nullable Long replacement;

    /** Null if only its events are left. */
    public @Nullable Worker record;

    private Lane(long worker) {
      this.worker = worker;
    }

    private void learn(Event event) {
      thread = either(event.thread(), thread);
      if (event.type() == Event.Type.WORKER_STARTED) {
        startedAt = event.at();
        startReason = event.reason();
        startedBy = event.by();
        startSite = event.site();
        replaces = event.replaces();
      } else {
        exitedAt = event.at();
        exitReason = event.reason();
        tasks = event.tasks();
        taskType = event.taskType();
        phase = event.phase();
        thrown = event.thrown();
        replacement = event.replacement();
      }
    }

    private void learn(Worker known) {
      record = known;
      thread = known.thread();
      startedAt = known.startedAt();
      startReason = known.startReason().label();
      startedBy = known.startedBy();
      replaces = known.replaces();
      tasks = known.tasks();
      taskType = known.taskType();
      Labelled reason = known.exitReason();
      if (reason != null) {
        exitedAt = known.exitedAt();
        exitReason = reason.label();
        phase = known.phase();
        thrown = known.thrown();
        replacement = known.replacement();
      }
    }

    private static String either(@Nullable String preferred, String otherwise) {
      return preferred != null ? preferred : otherwise;
    }
  }

  private final Map<Long, String> names = new TreeMap<>();
  private final Map<Long, Map<Long, Lane>> lanes = new HashMap<>();
  private final Map<Long, List<Event>> poolEvents = new HashMap<>();

  public TraceLanes(Snapshot dump) {
    List<Event> events = dump.events();
    for (Event event : events == null ? Collections.<Event>emptyList() : events) {
      names.computeIfAbsent(event.pool(), id -> "pool " + id);
      Long worker = event.worker();
      boolean ofWorker =
          event.type() == Event.Type.WORKER_STARTED || event.type() == Event.Type.WORKER_EXITED;
      if (ofWorker && worker != null) {
        lane(event.pool(), worker).learn(event);
      } else {
        poolEvents.computeIfAbsent(event.pool(), id -> new ArrayList<>()).add(event);
      }
    }
    for (Pool pool : dump.pools()) {
      names.put(pool.id(), pool.name());
      PoolDetail detail = pool.detail();
      if (detail != null) {
        detail.exitedWorkers().forEach(worker -> lane(pool.id(), worker.id()).learn(worker));
        detail.liveWorkers().forEach(worker -> lane(pool.id(), worker.id()).learn(worker));
      }
    }
  }

  /** The name of each pool by its id, including pools of which only events are left. */
  public Map<Long, String> pools() {
    return names;
  }

  /** In the order of their ids. */
  public List<Lane> workers(long pool) {
    return new ArrayList<>(lanes.getOrDefault(pool, Collections.emptyMap()).values());
  }

  /** The events that belong to no worker's lane. */
  public List<Event> events(long pool) {
    return poolEvents.getOrDefault(pool, Collections.emptyList());
  }

  private Lane lane(long pool, long worker) {
    return lanes.computeIfAbsent(pool, id -> new TreeMap<>()).computeIfAbsent(worker, Lane::new);
  }
}
