package io.poolscope.model;

/** Where a pool is in its life. */
public enum PoolState implements Labelled {
  RUNNING,
  SHUTDOWN,
  STOP,
  TERMINATED,
  /** Garbage-collected without having terminated. */
  COLLECTED;

  public boolean ended() {
    return this == TERMINATED || this == COLLECTED;
  }
}
