package io.poolscope.workloads.host;

import java.util.Collections;

/**
 * Prints where it finds the libraries that the agent also has, and logs through SLF4J if it can.
 */
public final class OwnLibraries {
  private static final String[] CLASSES = {
    "org.slf4j.LoggerFactory",
    "org.slf4j.simple.SimpleLogger",
    "com.fasterxml.jackson.databind.ObjectMapper",
    "net.bytebuddy.jar.asm.ClassReader",
    "net.bytebuddy.agent.ByteBuddyAgent",
    "org.HdrHistogram.Histogram",
    "org.apache.hc.core5.http.HttpEntity",
    "picocli.CommandLine",
    "io.poolscope.agent.Agent"
  };

  private OwnLibraries() {}

  public static void main(String[] arguments) throws Exception {
    Cue.report("ready");
    ClassLoader loader = ClassLoader.getSystemClassLoader();
    for (String name : CLASSES) {
      System.out.println(Collections.list(loader.getResources(name.replace('.', '/') + ".class")));
    }
    System.out.println(
        Collections.list(
            loader.getResources("META-INF/services/org.slf4j.spi.SLF4JServiceProvider")));
    try {
      Object log =
          Class.forName(CLASSES[0]).getMethod("getLogger", String.class).invoke(null, "app");
      Class.forName("org.slf4j.Logger")
          .getMethod("error", String.class)
          .invoke(log, "its own line");
    } catch (ClassNotFoundException absent) {
      System.out.println("no SLF4J");
    }
  }
}
