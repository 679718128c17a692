package io.poolscope.record;

import java.util.concurrent.atomic.AtomicLong;

/** A counter with a cache line to itself. */
@SuppressWarnings("unused")
final class PaddedCounter extends AtomicLong {
  private static final long serialVersionUID = 1;

  private long padding1;
  private long padding2;
  private long padding3;
  private long padding4;
  private long padding5;
  private long padding6;
}
