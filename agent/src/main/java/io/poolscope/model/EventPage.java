package io.poolscope.model;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import java.util.List;
import org.immutables.value.Value;

/** Events in the order of their sequence numbers. */
@Value.Immutable
@JsonDeserialize(as = ImmutableEventPage.class)
public interface EventPage {
  List<Event> events();

  /** How many events, of the pool asked for or else of all, are no longer held. */
  long dropped();

  /** Whether the limit cut the list short. */
  boolean more();
}
