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
  let resting;
  const quietUntil = (at) =>
    filled.push({ at, live: resting.live, busy: resting.busy, queued: resting.queued });
  for (const sample of pool.detail.history[resolution]) {
    const start = sample.at - sample.millis;
    if (!resting) filled.push({ ...sample, at: start });
    else if (start - resting.at > SECOND / 2) quietUntil(start);
    // A sample of an instant only says where the gauges came to rest after a peak.
    if (sample.millis > 1) filled.push(sample);
    resting = sample;
  }
  const sampledUntil = now - SECOND;
  if (!resting && sampledUntil > pool.since) {
    resting = { ...pool.workers, queued: pool.tasks.queued, at: Math.max(pool.since, now - span) };
    quietUntil(resting.at);
  }
  if (resting && sampledUntil - resting.at > SECOND) quietUntil(sampledUntil);
  return filled;
}

export function perSecond(counter) {
  return (period) => (period.millis ? (period[counter] * SECOND) / period.millis : 0);
}
