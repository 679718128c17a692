package io.poolscope.workloads.host;

import java.lang.management.ManagementFactory;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.logging.LogManager;
import javax.management.MBeanServer;
import javax.management.MBeanServerBuilder;
import javax.management.MBeanServerDelegate;

/** Chooses, long after its start, the things that the JDK sets up only once. */
public final class LateSettings {
  private static boolean builderUsed;

  private LateSettings() {}

  /** The application's log manager. */
  public static final class Logs extends LogManager {}

  /** The application's builder. */
  public static final class Beans extends MBeanServerBuilder {
    @Override
    public MBeanServer newMBeanServer(String domain, MBeanServer outer, MBeanServerDelegate own) {
      builderUsed = true;
      return super.newMBeanServer(domain, outer, own);
    }
  }

  public static void main(String[] arguments) throws Exception {
    Cue.report(Crashes.run());
    System.setProperty("java.util.logging.manager", Logs.class.getName());
    System.setProperty("javax.management.builder.initial", Beans.class.getName());
    System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", "13");
    // On JDK 8 the log manager makes a thread of its own.
    String firstUnnamed = new Thread(() -> {}).getName();
    ManagementFactory.getPlatformMBeanServer();
    System.out.println("logs=" + (LogManager.getLogManager() instanceof Logs));
    System.out.println("beans=" + builderUsed);
    System.out.println("parallelism=" + ForkJoinPool.getCommonPoolParallelism());
    System.out.println(firstUnnamed);
    System.out.println(Executors.defaultThreadFactory().newThread(() -> {}).getName());
  }
}
