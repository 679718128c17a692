package io.poolscope.diagnose;

import static io.poolscope.diagnose.Words.count;

import io.poolscope.model.FailureGroup;
import io.poolscope.model.Finding;
import io.poolscope.model.Pool;
import io.poolscope.model.Severity;
import io.poolscope.model.Snapshot;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tasks threw into futures that nobody has read. */
final class SwallowedException extends FailureRule {
  SwallowedException() {
    super(FailureGroup.Kind.FUTURE, "swallowed-exception");
  }

  @Override
  String probe() {
    return "futures";
  }

  @Override
  @Nullable Claim judge(Pool pool, FailureGroup group, long now) {
    long unread = Load.orZero(group.unread());
    if (unread == 0 || !recent(group, now)) {
      return null;
    }
    return Claim.on(pool, Severity.WARNING)
        .summary(
            count(unread, "future")
                + Words.phrase(" of ", group.taskType(), "")
                + " failed with "
                + throwable(group)
                + (unread == 1 ? " and has" : " and have")
                + " not been read so far.")
        .fix(
            "Read the future with get, join or whenComplete, or catch and log the exception in "
                + task(group)
                + ".")
        .with("unread", unread);
  }

  @Override
  boolean disproves(Finding finding, Snapshot snapshot) {
    Pool pool = poolOf(finding, snapshot);
    if (pool == null) {
      return false;
    }
    for (FailureGroup group : pool.failures()) {
      if (group.kind() == FailureGroup.Kind.FUTURE
          && Load.orZero(group.unread()) > 0
          && Objects.equals(group.taskType(), finding.evidence().get("taskType"))
          && Objects.equals(group.thrown(), finding.thrown())) {
        return false;
      }
    }
    return true;
  }
}
