package io.poolscope.options;

/**
 * What the agent tells the command line through the JVM's agent properties, which the attach API
 * can read and the application never sees.
 */
public final class Beacon {
  /** One of the three states below; absent if the agent was never loaded. */
  public static final String STATE = "poolscope.state";

  public static final String RUNNING = "running";
  public static final String DETACHED = "detached";
  public static final String FAILED = "failed";

  /** The endpoint; absent if there is none. */
  public static final String URL = "poolscope.url";

  /** The warnings of the latest load, a line each. */
  public static final String MESSAGES = "poolscope.messages";

  /** The agent argument that asks a running agent to leave. */
  public static final String DETACH = "detach";

  private Beacon() {}
}
