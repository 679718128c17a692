package io.poolscope.model;

/** What a worker was running when something was thrown. */
public enum Phase implements Labelled {
  TASK,
  BEFORE_EXECUTE,
  AFTER_EXECUTE,
  QUEUE
}
