package org.slf4j.simple;

/**
 * SLF4J's simple logger, set up in code. Its factory would search the host's class path for
 * settings, and link a lambda before main, which is slow on Java 8.
 */
public final class StandardErrorLogger extends SimpleLogger {
  private static final long serialVersionUID = 1;

  /** Writes every level; the caller filters. */
  public StandardErrorLogger(String name) {
    super(name);
    currentLogLevel = LOG_LEVEL_DEBUG;
    CONFIG_PARAMS.outputChoice = new OutputChoice(OutputChoice.OutputChoiceType.SYS_ERR);
    CONFIG_PARAMS.showThreadName = false;
  }
}
