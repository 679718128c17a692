package io.poolscope.benchmarks.programs;

/** Does nothing, and so shows what the JVM charges for having any agent. */
public final class EmptyAgent {
  private EmptyAgent() {}

  public static void premain(String arguments) {}
}
