package io.poolscope.agent;

import io.poolscope.model.ImmutableJvm;
import io.poolscope.model.Jvm;
import java.io.File;
import java.io.IOException;

/** Describes the process without the management API, which the application may want to set up. */
final class ThisJvm {
  private ThisJvm() {}

  static Jvm describe() {
    return ImmutableJvm.builder()
        .pid(pid())
        .command(command())
        .javaVersion(System.getProperty("java.version"))
        .cpus(Runtime.getRuntime().availableProcessors())
        .build();
  }

  /** 0 if it is not to be had. */
  static long pid() {
    try {
      File self = new File("/proc/self");
      if (self.exists()) {
        return Long.parseLong(self.getCanonicalFile().getName());
      }
      if (System.getProperty("java.version").startsWith("1.")) {
        String name = java.lang.management.ManagementFactory.getRuntimeMXBean().getName();
        return Long.parseLong(name.substring(0, name.indexOf('@')));
      }
      Class<?> handle = Class.forName("java.lang.ProcessHandle");
      return (Long) handle.getMethod("pid").invoke(handle.getMethod("current").invoke(null));
    } catch (IOException | ReflectiveOperationException | RuntimeException unknown) {
      return 0;
    }
  }

  /**
   * The launcher joins the jar or class and its arguments with spaces, which a path may hold too.
   */
  private static String command() {
    String line = System.getProperty("sun.java.command", "");
    String classPath = System.getProperty("java.class.path", "");
    int separator = classPath.indexOf(File.pathSeparatorChar);
    String jar = separator < 0 ? classPath : classPath.substring(0, separator);
    if (line.startsWith(jar) && new File(jar).isFile()) {
      return new File(jar).getName();
    }
    int space = line.indexOf(' ');
    return space < 0 ? line : line.substring(0, space);
  }
}
