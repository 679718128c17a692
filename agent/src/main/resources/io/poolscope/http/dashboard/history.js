// Turns a pool's sparse history into periods without holes.

import { HOUR, MINUTE, SECOND } from "./format.js";

export const RESOLUTIONS = {
  fine: { label: "5 minutes", span: 5 * MINUTE },
  coarse: { label: "24 hours", span: 24 * HOUR },
};

/**
 * Each period ends at its `at`. A quiet one has no sample: nothing was counted in it, and the gauges
 * before it still hold. The last second is left out, since it may not have been sampled yet.
 */
export function periods(pool, resolution, now) {
  const { span } = RESOLUTIONS[resolution];
  const filled = [];
  const quietUntil = (at, { live, busy, queued }) => filled.push({ at, live, busy, queued });
  for (const sample of pool.detail.history[resolution]) {
    const start = sample.at - sample.millis;
    const previous = filled.at(-1);
    if (!previous) filled.push({ ...sample, at: start });
    else if (start - previous.at > SECOND / 2) quietUntil(start, previous);
    filled.push(sample);
  }
  const sampledUntil = now - SECOND;
  if (filled.length === 0 && sampledUntil > pool.since) {
    const gauges = { ...pool.workers, queued: pool.tasks.queued };
    quietUntil(Math.max(pool.since, now - span), gauges);
  }
  if (sampledUntil - filled.at(-1)?.at > SECOND) quietUntil(sampledUntil, filled.at(-1));
  return filled;
}

export function perSecond(counter) {
  return (period) => (period.millis ? (period[counter] * SECOND) / period.millis : 0);
}
