package io.poolscope.record;

import io.poolscope.bridge.PoolscopeBridge;
import io.poolscope.model.Call;
import io.poolscope.model.ImmutableCall;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Picks out and writes down the stack frames that a user wants to see. */
public final class Frames {
  /** The most frames kept of any one stack. */
  public static final int DEPTH = 32;

  private static final int LONGEST_NAME = 256;

  private static final String[] JDK = {"java.", "javax.", "jdk.", "sun.", "com.sun."};

  private static final String[] OURS = {
    "io.poolscope.record.", "io.poolscope.probe.", PoolscopeBridge.class.getName()
  };

  /** Code that makes or stops pools and threads on behalf of its caller. */
  private static final String[] GO_BETWEENS = {
    "java.util.",
    "java.lang.",
    "java.security.",
    "jdk.internal.",
    "sun.reflect.",
    "io.poolscope.pool.",
    "io.poolscope.demo.PoolKind",
    "com.google.common.util.concurrent.",
    "io.micrometer.core.instrument.binder.jvm.",
    "io.netty.",
    "io.vertx.core.",
    "kotlin.",
    "kotlinx.coroutines.",
    "reactor.netty.",
    "scala.concurrent.",
    "org.jboss.threads.",
    "org.apache.tomcat.util.threads.",
    "org.eclipse.jetty.util.thread.",
    "org.eclipse.jetty.util.component.",
    "org.eclipse.jetty.server.Server",
    "org.springframework.boot.task.",
    "org.springframework.scheduling.",
    "org.springframework.core.task.",
  };

  private Frames() {}

  /** The calling thread's stack, from the hooked method down. */
  public static StackTraceElement[] current() {
    StackTraceElement[] stack = new Throwable().getStackTrace();
    int first = 0;
    while (first < stack.length && isIn(stack[first], OURS)) {
      first++;
    }
    return Arrays.copyOfRange(stack, first, stack.length);
  }

  /**
   * The frame that asked for something: the first that is neither a go-between's nor a constructor
   * of the thing itself. If there is none, the first outside the JDK, or else the last.
   */
  public static @Nullable StackTraceElement caller(StackTraceElement[] stack, Class<?> made) {
    for (StackTraceElement frame : stack) {
      if (frame.getMethodName().equals("<clinit>") && isIn(frame, JDK)) {
        // The JDK made it for itself; whoever first touched that class did not ask for it.
        return frame;
      }
      boolean ownConstructor =
          frame.getMethodName().equals("<init>")
              && HostField.ancestor(made, frame.getClassName()) != null;
      if (!ownConstructor && !isIn(frame, GO_BETWEENS)) {
        return frame;
      }
    }
    StackTraceElement outside = firstOutsideJdk(stack);
    return outside != null || stack.length == 0 ? outside : stack[stack.length - 1];
  }

  public static @Nullable StackTraceElement firstOutsideJdk(StackTraceElement[] stack) {
    for (StackTraceElement frame : stack) {
      if (!isIn(frame, JDK)) {
        return frame;
      }
    }
    return null;
  }

  /** The current thread, and the frame on it that is calling into a pool. */
  public static Call call() {
    StackTraceElement site = caller(current(), Object.class);
    return ImmutableCall.builder()
        .at(Clock.toEpochMillis(Clock.now()))
        .thread(nameOf(Thread.currentThread()))
        .site(site == null ? null : text(site))
        .build();
  }

  public static String nameOf(Thread thread) {
    return cut(thread.getName(), LONGEST_NAME);
  }

  /** Shortens the application's text, without splitting a character. */
  public static String cut(String text, int longest) {
    if (text.length() <= longest) {
      return text;
    }
    int end = Character.isHighSurrogate(text.charAt(longest - 1)) ? longest - 1 : longest;
    return text.substring(0, end) + "...";
  }

  /** As in a stack trace, less the module and loader, so that it is the same on every JDK. */
  public static String text(StackTraceElement frame) {
    String file = frame.getFileName() == null ? "Unknown Source" : frame.getFileName();
    String place = frame.getLineNumber() < 0 ? file : file + ":" + frame.getLineNumber();
    return frame.getClassName() + "." + frame.getMethodName() + "(" + place + ")";
  }

  public static List<String> text(StackTraceElement[] stack) {
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < Math.min(stack.length, DEPTH); i++) {
      lines.add(text(stack[i]));
    }
    return lines;
  }

  private static boolean isIn(StackTraceElement frame, String[] prefixes) {
    for (String prefix : prefixes) {
      if (frame.getClassName().startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
