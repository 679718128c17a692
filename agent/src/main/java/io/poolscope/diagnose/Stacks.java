package io.poolscope.diagnose;

import io.poolscope.model.Pool;
import io.poolscope.model.StackCapture;
import io.poolscope.model.StackGroup;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the stacks that were captured of a pool's workers. */
final class Stacks {
  /** A stall is captured again every few seconds; an older capture is of one that has passed. */
  private static final long FRESH_MILLIS = 12_000;

  private static final int MOST_FRAMES = 16;

  private static final Pattern JDK_FRAME = Pattern.compile("(?:[^(]*/)?(?:javax?|jdk|sun)\\.");

  /** A thread that waits for a socket counts as runnable. */
  private static final Pattern SOCKET_WAIT =
      Pattern.compile(
          "socketRead|socketAccept|socketConnect|Net\\.(?:poll|accept|connect)|Dispatcher\\w*\\.read");

  private Stacks() {}

  static @Nullable StackCapture latest(Pool pool, StackCapture.Trigger trigger) {
    List<StackCapture> captures = Load.detail(pool).stacks();
    for (int i = captures.size() - 1; i >= 0; i--) {
      if (captures.get(i).trigger() == trigger) {
        return captures.get(i);
      }
    }
    return null;
  }

  /** The capture of the stall that is going on, if there is one. */
  static @Nullable StackCapture stall(Pool pool, long now) {
    StackCapture capture = latest(pool, StackCapture.Trigger.STALLED);
    return capture == null || now - capture.at() > FRESH_MILLIS || capture.groups().isEmpty()
        ? null
        : capture;
  }

  static @Nullable StackGroup largest(@Nullable StackCapture capture) {
    return capture == null || capture.groups().isEmpty() ? null : capture.groups().get(0);
  }

  static boolean waits(StackGroup group) {
    return !group.threadState().equals("RUNNABLE")
        || (!group.frames().isEmpty() && SOCKET_WAIT.matcher(group.frames().get(0)).find());
  }

  /** The largest group that waits, with a preference for one in the application's own code. */
  static @Nullable StackGroup largestWaiting(StackCapture capture) {
    StackGroup found = null;
    for (StackGroup group : capture.groups()) {
      if (waits(group) && (found == null || (found.site() == null && group.site() != null))) {
        found = group;
      }
    }
    return found;
  }

  /** How many busy workers wait; an estimate if the capture holds only some of them. */
  static long waiting(StackCapture capture) {
    long captured = 0;
    long waiting = 0;
    for (StackGroup group : capture.groups()) {
      captured += group.workers().size();
      waiting += waits(group) ? group.workers().size() : 0;
    }
    return captured == 0 ? 0 : waiting * Math.max(captured, capture.busy()) / captured;
  }

  /** The frame to look at. */
  static @Nullable String frame(@Nullable StackGroup group) {
    if (group == null) {
      return null;
    }
    return group.site() != null || group.frames().isEmpty() ? group.site() : group.frames().get(0);
  }

  static List<String> top(StackGroup group) {
    return group.frames().subList(0, Math.min(MOST_FRAMES, group.frames().size()));
  }

  /** Adds what these workers were doing to the evidence. */
  static Claim cite(@Nullable StackGroup group, Claim claim) {
    return group == null
        ? claim
        : claim
            .with("runningType", group.taskType())
            .with("threadState", group.threadState())
            .with("frame", frame(group))
            .with("stack", top(group));
  }

  static boolean inJdk(String frame) {
    return JDK_FRAME.matcher(frame).lookingAt();
  }
}
