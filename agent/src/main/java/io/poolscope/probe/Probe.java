package io.poolscope.probe;

import io.poolscope.bridge.PoolscopeBridge;
import io.poolscope.record.Family;
import io.poolscope.record.Recorder;
import io.poolscope.weave.Hook;
import io.poolscope.weave.Weaver;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The hooks of one family and their meaning. {@link #on} runs on the application's threads: it must
 * not block, do I/O, run application code or keep the application's objects.
 */
abstract class Probe extends PoolscopeBridge {
  final Recorder recorder;

  /** Whether its classes were in use before they were woven, so that old frames still run. */
  boolean late;

  private long failuresReported;

  Probe(Recorder recorder) {
    this.recorder = recorder;
  }

  /** The hooks of one of the classes that the {@link Catalogue} lists for this probe. */
  abstract Hook[] hooks(String className);

  /** Returns the class with its hooks, which reach this probe in that slot of the bridge. */
  byte[] weave(String className, byte[] original, int slot) {
    return Weaver.weave(original, slot, fields(className), hooks(className));
  }

  /** Fields of that class which the probe reads by reflection, and cannot do without. */
  String[] fields(String className) {
    return new String[0];
  }

  /** After a late start, on our thread: finds the pools and workers that these threads serve. */
  void adopt(List<Thread> threads) throws ReflectiveOperationException {}

  /** Null for a probe without pools. */
  @Nullable Family family() {
    return null;
  }

  /** Tells the recorder of the hooks that have thrown since the last call. One thread at a time. */
  final void reportFailures() {
    long count = failures;
    if (count > failuresReported) {
      recorder.errors(count - failuresReported, lastFailure);
      lastFailure = null;
      failuresReported = count;
    }
  }

  static void plug(int slot, @Nullable Probe probe) {
    connect(slot, probe);
  }
}
