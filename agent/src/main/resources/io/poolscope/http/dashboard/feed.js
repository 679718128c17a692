// The data on the screen: a dump inside the page, or the agent's latest answer.

import { request } from "./api.js";
import { redraw } from "./dom.js";
import { SECOND } from "./format.js";

const SHORTEST_REST = SECOND;
const LONGEST_REST = 10 * SECOND;
// The host pays for each answer, so two slow ones in a row earn it a longer rest.
const REST_PER_WORK = 10;

const embeddedDump = document.querySelector("#dump");

export const feed = {
  offline: embeddedDump != null,
  snapshot: embeddedDump && JSON.parse(embeddedDump.textContent),
  /** The open pool, with its detail. */
  pool: null,
  /** Why the latest request failed. */
  failure: null,
  paused: false,
  /** Whether another JVM has taken over this address. */
  restarted: false,
};

let followedPool = null;
let pollTimer;
let latestPoll;
let previousWork = 0;

export function selectingText() {
  return (
    !getSelection().isCollapsed &&
    document.querySelector("#page").contains(getSelection().anchorNode)
  );
}

/** Keeps the snapshot fresh, and the detail of this pool if there is one. */
export function follow(poolId = followedPool) {
  followedPool = poolId;
  if (!feed.offline) poll(true);
}

async function poll(asked) {
  clearTimeout(pollTimer);
  const thisPoll = (latestPoll = {});
  const began = performance.now();
  const answer = asked || !(document.hidden || feed.paused) ? await fetchAnswer() : null;
  if (thisPoll !== latestPoll) return;
  if (answer) {
    feed.failure = answer.failure;
    if (!answer.failure && (asked || !(feed.paused || selectingText()))) accept(answer);
    redraw();
  }
  if (feed.failure?.status === 401) return;
  const work = performance.now() - began;
  const rest = Math.max(SHORTEST_REST, REST_PER_WORK * Math.min(work, previousWork));
  previousWork = work;
  pollTimer = setTimeout(() => poll(false), Math.min(LONGEST_REST, rest));
}

async function fetchAnswer() {
  const json = async (path) => (await request(path)).json();
  try {
    const snapshot = await json("snapshot");
    const listed = snapshot.pools.some((pool) => pool.id === followedPool);
    return { snapshot, pool: listed ? await json(`pools/${followedPool}`) : null };
  } catch (failure) {
    return { failure };
  }
}

function accept({ snapshot, pool }) {
  const before = feed.snapshot ?? snapshot;
  feed.restarted ||= before.agent.watchingSince !== snapshot.agent.watchingSince;
  Object.assign(feed, { snapshot, pool });
}
