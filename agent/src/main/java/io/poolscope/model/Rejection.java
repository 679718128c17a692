package io.poolscope.model;

/** What became of a task that the pool would not take. */
public enum Rejection implements Labelled {
  THROWN,
  CALLER_RAN,
  /** The handler put it in the queue after all: nothing was lost. */
  REQUEUED,
  /** This task, or the oldest queued one in its place, will never run. */
  DROPPED,
  /** A custom handler kept it out of the pool; whether it ran elsewhere was not observed. */
  DIVERTED,
  AFTER_SHUTDOWN
}
