package io.poolscope.diagnose;

import io.poolscope.model.ImmutableFinding;
import io.poolscope.model.Pool;
import io.poolscope.model.Severity;
import io.poolscope.model.Thrown;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a rule says about one fault at one moment. The {@link Ledger} makes findings of claims. */
final class Claim {
  private final ImmutableFinding.Builder finding = ImmutableFinding.builder();
  private final StringBuilder cause = new StringBuilder();
  private final Set<Long> pools = new HashSet<>();
  private final Severity severity;
  private @Nullable Long firstAt;
  private @Nullable Long lastAt;

  private Claim(Severity severity, @Nullable String name, @Nullable String site) {
    this.severity = severity;
    finding.severity(severity).poolName(name).site(site);
  }

  /** Pools that share their family, name and creation site share their findings too. */
  static Claim on(Pool pool, Severity severity) {
    Claim claim = new Claim(severity, pool.name(), pool.createdAt());
    claim.finding.pool(pool.id()).active(!pool.state().ended());
    return claim.cause(pool.kind(), pool.name(), pool.createdAt()).involves(pool);
  }

  /** About a place in the code; the name is that of the pools or threads that it makes. */
  static Claim at(String site, String name, Severity severity) {
    return new Claim(severity, name, site).cause(site);
  }

  /** Tells this fault from the rule's others in the same pool. */
  Claim cause(@Nullable Object... parts) {
    for (Object part : parts) {
      if (part != null) {
        cause.append('|').append(part);
      }
    }
    return this;
  }

  /** The fault explains its symptoms in this pool too. */
  Claim involves(Pool pool) {
    pools.add(pool.id());
    return this;
  }

  /** When it first and last happened, for a rule that knows better than "now". */
  Claim between(long first, long last) {
    firstAt = first;
    lastAt = last;
    return this;
  }

  Claim summary(String sentence) {
    finding.summary(sentence);
    return this;
  }

  Claim fix(String change) {
    finding.fix(change);
    return this;
  }

  /** Adds evidence, unless it was not observed. */
  Claim with(String name, @Nullable Object value) {
    if (value instanceof Double) {
      finding.putEvidence(name, Math.round((Double) value * 100) / 100.0);
    } else if (value != null) {
      finding.putEvidence(name, value);
    }
    return this;
  }

  Claim thrown(@Nullable Thrown thrown) {
    finding.thrown(thrown);
    return this;
  }

  Set<Long> pools() {
    return pools;
  }

  /** A mild form has a key of its own, so that it never overwrites the record of a bad one. */
  ImmutableFinding toFinding(Rule rule, long now) {
    return finding
        .rule(rule.name())
        .key(rule.name() + cause + (severity == Severity.INFO ? Episode.MILD : ""))
        .firstAt(firstAt == null ? now : firstAt)
        .lastAt(lastAt == null ? now : lastAt)
        .build();
  }
}
