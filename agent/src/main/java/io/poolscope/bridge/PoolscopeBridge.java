package io.poolscope.bridge;

import org.jspecify.annotations.Nullable;

/**
 * Passes each hook on to its probe. It stays for the JVM's life, as woven frames may, so its shape
 * must not change between releases.
 */
public abstract class PoolscopeBridge {
  /** A hook's number holds its probe's slot above this many bits, and its signal in them. */
  public static final int SIGNAL_BITS = 8;

  private static final @Nullable PoolscopeBridge[] PROBES = new PoolscopeBridge[32];

  protected PoolscopeBridge() {}

  /** The only call that the weaver inserts. It never throws. */
  public static void call(@Nullable Object value, long number, Object self, int hook) {
    PoolscopeBridge probe = PROBES[hook >>> SIGNAL_BITS];
    if (probe != null) {
      try {
        probe.on(hook & ((1 << SIGNAL_BITS) - 1), self, value, number);
      } catch (Throwable failure) {
        report(probe, failure);
      }
    }
  }

  private static void report(PoolscopeBridge probe, Throwable failure) {
    try {
      probe.hookFailed(failure);
    } catch (Throwable ignored) {
      // Out of stack or memory: even the report has to give way to the application.
    }
  }

  protected static void connect(int slot, @Nullable PoolscopeBridge probe) {
    PROBES[slot] = probe;
  }

  /**
   * Runs on the application's thread.
   *
   * @param self the hooked method's receiver, or its class's name if it is static
   * @param value the hook's object operand, if it has one
   * @param number the hook's primitive operand, if it has one; a boolean is 0 or 1
   */
  protected abstract void on(int signal, Object self, @Nullable Object value, long number);

  protected abstract void hookFailed(Throwable failure);
}
