package io.poolscope.record;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/** A lock that hooks only ever try, so that they never wait for each other or for us. */
public final class TryLock {
  private final AtomicBoolean held = new AtomicBoolean();

  public boolean tryLock() {
    return !held.get() && held.compareAndSet(false, true);
  }

  /** For the agent's own threads. */
  public void lock() {
    while (!tryLock()) {
      LockSupport.parkNanos(100_000);
    }
  }

  public void unlock() {
    held.set(false);
  }
}
