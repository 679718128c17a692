package io.poolscope.cli;

import static io.poolscope.export.text.MadeUp.finding;
import static io.poolscope.export.text.MadeUp.snapshot;
import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.export.text.MadeUp;
import io.poolscope.model.ImmutableAgentHealth;
import io.poolscope.model.ImmutableProbeStatus;
import io.poolscope.model.ImmutableSnapshot;
import io.poolscope.model.ProbeStatus;
import io.poolscope.model.Severity;
import org.junit.jupiter.api.Test;

class VerdictTest {
  private static final ProbeStatus FAILED =
      ImmutableProbeStatus.builder().name("jetty").state(ProbeStatus.State.FAILED).build();

  @Test
  void aFindingAtTheLevelFailsEvenIfItHasPassedOrAProbeHasFailed() {
    assertThat(status(snapshot(1).addFindings(finding(Severity.INFO, 1)))).isZero();
    assertThat(status(snapshot(1).addFindings(finding(Severity.WARNING, 1).withActive(false))))
        .isOne();
    assertThat(status(snapshot(1).addFindings(finding(Severity.CRITICAL, 1)).addProbes(FAILED)))
        .isOne();
  }

  @Test
  void silenceIsNoPassWhereAFaultCouldHaveBeenMissed() {
    ImmutableAgentHealth agent = ImmutableAgentHealth.copyOf(snapshot(0).build().agent());

    assertThat(status(snapshot(0))).isEqualTo(2);
    assertThat(status(snapshot(1).addProbes(FAILED))).isEqualTo(2);
    assertThat(status(snapshot(1).agent(agent.withErrors(1)))).isEqualTo(2);
    assertThat(status(snapshot(1).agent(agent.withAttached(true)))).isZero();
    assertThat(
            status(
                snapshot(1).agent(agent.withAttached(true).withWatchingSince(MadeUp.NOW - 9_000))))
        .isEqualTo(2);
  }

  private static int status(ImmutableSnapshot.Builder snapshot) {
    return new Verdict(snapshot.build(), Severity.WARNING).status();
  }
}
