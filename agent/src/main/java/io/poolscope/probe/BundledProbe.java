package io.poolscope.probe;

import io.poolscope.record.Recorder;

/** The pool of pool-core. */
final class BundledProbe extends ExecutorProbe {
  static final String POOL = "io.poolscope.pool.ThreadPool";

  BundledProbe(Recorder recorder) {
    super(recorder, new ExecutorFamily("bundled", POOL, "io.poolscope.pool.RejectionPolicy"));
  }
}
