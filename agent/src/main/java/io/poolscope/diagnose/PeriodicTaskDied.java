package io.poolscope.diagnose;

import static io.poolscope.diagnose.Words.count;

import io.poolscope.model.FailureGroup;
import io.poolscope.model.Pool;
import io.poolscope.model.PoolState;
import io.poolscope.model.Severity;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A periodic task threw, after which a scheduler never runs it again. */
final class PeriodicTaskDied extends FailureRule {
  /** By then a failure that nobody has read is counted as unread. */
  private static final long GRACE_MILLIS = 6000;

  PeriodicTaskDied() {
    super(FailureGroup.Kind.PERIODIC, "periodic-task-died");
  }

  @Override
  String probe() {
    return "futures";
  }

  @Override
  @Nullable Claim judge(Pool pool, FailureGroup group, long now) {
    boolean noticed = Objects.equals(group.unread(), 0L);
    boolean stillMissed = !noticed && pool.state() == PoolState.RUNNING;
    if ((noticed && now - group.firstAt() < GRACE_MILLIS) || !(stillMissed || recent(group, now))) {
      return null;
    }
    return Claim.on(pool, noticed ? Severity.INFO : Severity.WARNING)
        .summary(
            count(group.count(), "periodic task")
                + Words.phrase(" of ", group.taskType(), "")
                + Words.phrase(", scheduled at ", group.scheduledAt(), ",")
                + " threw "
                + throwable(group)
                + " and will never run again"
                + (noticed ? "; the application has read the failure." : "."))
        .fix(
            "Catch and log every exception inside the task's run method: a scheduler drops a periodic task that throws.")
        .with("scheduledAt", group.scheduledAt());
  }
}
