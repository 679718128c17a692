package io.poolscope.thread;

import java.util.Arrays;
import java.util.List;

/** Lists the JVM's threads. */
public final class Threads {
  private Threads() {}

  /** The live platform threads. Unlike asking for their stacks, this stops none of them. */
  public static List<Thread> all() {
    ThreadGroup root = rootGroup();
    Thread[] threads = new Thread[2 * root.activeCount() + 16];
    return Arrays.asList(threads).subList(0, root.enumerate(threads));
  }

  static ThreadGroup rootGroup() {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    return root;
  }
}
