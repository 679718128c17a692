package io.poolscope.export;

import io.poolscope.model.Snapshot;
import io.prometheus.metrics.config.EscapingScheme;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.IOException;
import java.io.OutputStream;

/** Snapshots as Prometheus text. One instance serves all scrapes, since it keeps their counters. */
public final class Metrics {
  public static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

  private final MetricLedger ledger = new MetricLedger();
  private long latestAt = Long.MIN_VALUE;

  public void write(Snapshot snapshot, OutputStream out) throws IOException {
    PrometheusTextFormatWriter.create().write(out, collect(snapshot), EscapingScheme.ALLOW_UTF8);
  }

  /** Of two scrapes that cross, the slower must not bring back pools that have folded since. */
  private synchronized MetricSnapshots collect(Snapshot snapshot) {
    if (snapshot.takenAt() >= latestAt) {
      ledger.update(snapshot);
      latestAt = snapshot.takenAt();
    }
    return new MetricFamilies(snapshot, ledger).all();
  }
}
