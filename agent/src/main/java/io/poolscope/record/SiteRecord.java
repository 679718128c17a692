package io.poolscope.record;

import java.util.concurrent.atomic.AtomicLong;

/** A place in the code that makes pools. */
public final class SiteRecord {
  public final String frame;
  public final String kind;
  public final AtomicLong created = new AtomicLong();
  public final long firstCreatedAt = Clock.now();
  public volatile long lastCreatedAt = firstCreatedAt;

  /** What its pools are called when their threads do not say. */
  public final String poolName;

  /** The latest pool's stack, which the next will most likely share. */
  volatile StackTraceElement[] lastStack = {};

  SiteRecord(String frame, String kind, String poolName) {
    this.frame = frame;
    this.kind = kind;
    this.poolName = poolName;
  }
}
