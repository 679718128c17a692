package io.poolscope.export;

import io.poolscope.model.Snapshot;
import io.prometheus.metrics.config.EscapingScheme;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Supplier;

/** Snapshots as Prometheus text. One instance serves all scrapes, since it keeps their counters. */
public final class Metrics {
  public static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

  /** The series of one scrape, to be written at its client's pace. */
  public interface Page {
    void write(OutputStream out) throws IOException;
  }

  private final MetricLedger ledger = new MetricLedger();

  /** Takes the snapshot under the lock: one that was overtaken would bring folded pools back. */
  public synchronized Page scrape(Supplier<Snapshot> source) {
    Snapshot snapshot = source.get();
    ledger.update(snapshot);
    MetricSnapshots series = new MetricFamilies(snapshot, ledger).all();
    return out -> PrometheusTextFormatWriter.create().write(out, series, EscapingScheme.ALLOW_UTF8);
  }
}
