package io.poolscope.harness;

import java.io.File;
import java.nio.file.Path;

/** What the build has packaged. */
public final class Built {
  public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  public static final Path AGENT = ROOT.resolve("agent/target/poolscope.jar");
  public static final Path DEMO = ROOT.resolve("demo-app/target/demo-app.jar");

  /** The class path of the workloads and the bundled pool. */
  public static final String WORKLOADS =
      ROOT.resolve("workloads/target/workloads.jar")
          + File.pathSeparator
          + ROOT.resolve("pool-core/target/classes");

  private Built() {}
}
