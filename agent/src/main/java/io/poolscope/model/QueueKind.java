package io.poolscope.model;

/** How a queue answers an offer. */
public enum QueueKind implements Labelled {
  /** Accepts a task only if a worker waits for one. */
  HANDOFF,
  BOUNDED,
  /** Never refuses, so a pool behind it never grows past its core size. */
  UNBOUNDED,
  /** Holds timers until they are due. */
  DELAYED,
  /** Has an offer method of its own, which may refuse so that the pool grows. */
  CUSTOM
}
