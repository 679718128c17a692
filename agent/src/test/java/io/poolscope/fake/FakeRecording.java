package io.poolscope.fake;

import io.poolscope.model.Event;
import io.poolscope.model.EventPage;
import io.poolscope.model.Finding;
import io.poolscope.model.ImmutableEventPage;
import io.poolscope.model.ImmutablePool;
import io.poolscope.model.ImmutableSnapshot;
import io.poolscope.model.Pool;
import io.poolscope.model.Recording;
import io.poolscope.model.Snapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A recording of whatever the test puts in. It starts with one pool, named orders. */
public class FakeRecording implements Recording {
  private final List<Event> events = Collections.synchronizedList(new ArrayList<>());
  private final List<Consumer<Event>> listeners = new CopyOnWriteArrayList<>();
  private volatile ImmutableSnapshot state =
      Made.snapshot(List.of(Made.pool(1, "orders", 5).withDetail(Made.detail(1))));

  public void set(ImmutableSnapshot withDetails) {
    state = withDetails;
  }

  public void recordDeaths(int count) {
    for (int i = 0; i < count; i++) {
      Event event = Made.death(events.size() + 1L);
      events.add(event);
      listeners.forEach(listener -> listener.accept(event));
    }
  }

  @Override
  public Snapshot snapshot() {
    ImmutableSnapshot now = state;
    return now.withPools(
        now.pools().stream().map(pool -> ImmutablePool.copyOf(pool).withDetail(null)).toList());
  }

  @Override
  public Snapshot dump() {
    return state.withEvents(new ArrayList<>(events));
  }

  @Override
  public @Nullable Pool pool(long id) {
    return state.pools().stream().filter(pool -> pool.id() == id).findAny().orElse(null);
  }

  @Override
  public EventPage events(@Nullable Long pool, @Nullable Long worker, long after, int limit) {
    List<Event> matches =
        new ArrayList<>(events)
            .stream()
                .filter(event -> event.seq() > after && (pool == null || pool == event.pool()))
                .filter(event -> worker == null || worker.equals(event.worker()))
                .toList();
    return ImmutableEventPage.builder()
        .events(matches.stream().limit(limit).toList())
        .dropped(0)
        .more(matches.size() > limit)
        .build();
  }

  @Override
  public List<Finding> catchUp() {
    return state.findings();
  }

  @Override
  public void subscribe(Consumer<Event> listener) {
    listeners.add(listener);
  }
}
