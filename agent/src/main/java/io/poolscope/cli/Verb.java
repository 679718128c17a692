package io.poolscope.cli;

import java.io.IOException;

/** One command, whose annotated fields hold its arguments by the time that it runs. */
interface Verb {
  /** Returns the exit status. */
  int run() throws IOException, InterruptedException;
}
