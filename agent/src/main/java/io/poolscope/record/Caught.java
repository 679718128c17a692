package io.poolscope.record;

import io.poolscope.model.ImmutableThrown;
import io.poolscope.model.Thrown;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A throwable on its way from a hook to our thread, which alone may call its methods. */
public final class Caught {
  final String type;

  private final AtomicBoolean handedOver = new AtomicBoolean();
  private volatile @Nullable Throwable throwable;
  private volatile @Nullable Thrown text;

  public Caught(Throwable throwable) {
    this.throwable = throwable;
    type = throwable.getClass().getName();
  }

  /** Lets go of the throwable, and returns it if it was still held. */
  public @Nullable Throwable take() {
    Throwable held = throwable;
    throwable = null;
    return held;
  }

  public void read(Thrown asText) {
    text = asText;
  }

  /** Only the class, until it has been read or if it never is. */
  public Thrown text() {
    Thrown known = text;
    return known != null ? known : ImmutableThrown.builder().type(type).build();
  }

  boolean isRead() {
    return text != null;
  }

  boolean holds(Throwable other) {
    return throwable == other;
  }

  boolean markHandedOver() {
    return handedOver.compareAndSet(false, true);
  }
}
