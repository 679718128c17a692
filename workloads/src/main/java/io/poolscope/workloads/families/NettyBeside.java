package io.poolscope.workloads.families;

import io.netty.util.concurrent.DefaultEventExecutorGroup;
import io.poolscope.workloads.host.Cue;
import io.poolscope.workloads.host.ThreadCensus;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Uses a Netty group of any version, and a JDK pool beside it. */
public final class NettyBeside {
  private NettyBeside() {}

  public static void main(String[] arguments) throws Exception {
    ExecutorService plain = Executors.newFixedThreadPool(1, new ThreadCensus("plain"));
    ExecutorService group = new DefaultEventExecutorGroup(1, new ThreadCensus("group"));
    Cue.report("answer=" + plain.submit(() -> 6).get() * group.submit(() -> 7).get());
  }
}
