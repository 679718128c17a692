package io.poolscope.probe;

import static io.poolscope.weave.Hook.signal;

import io.poolscope.record.Recorder;
import io.poolscope.weave.Hook;

/** The JDK's ThreadPoolExecutor and its subclasses, the scheduled pool among them. */
final class JdkProbe extends ExecutorProbe {
  static final String POOL = "java.util.concurrent.ThreadPoolExecutor";
  static final String SCHEDULER = "java.util.concurrent.ScheduledThreadPoolExecutor";

  JdkProbe(Recorder recorder) {
    super(recorder, new ExecutorFamily("jdk", POOL, POOL));
  }

  @Override
  Hook[] hooks(String className) {
    return className.equals(SCHEDULER)
        ? new Hook[] {signal(CONFIGURED).in("setRemoveOnCancelPolicy").atReturn()}
        : super.hooks(className);
  }
}
