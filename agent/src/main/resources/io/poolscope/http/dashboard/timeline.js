// The timeline: which workers and which time it shows, and how a worker is chosen.

import { el, redraw } from "./dom.js";
import { instant, number, plural, SECOND, total } from "./format.js";
import { fate, FATE_MARKS, laneLayout, lanePicture, NAMED_LANES, workerAt } from "./lanes.js";
import { button, choice, note, panel } from "./parts.js";
import { workerStory } from "./story.js";

const DISTINCT_LANES = 100;
const LANE_COUNTS = [NAMED_LANES, DISTINCT_LANES, Infinity];
const ENOUGH_EXITS_TO_FIT = 10;

let timeline = {};
let laneWidth = 800;
const laneRuler = document.createElement("div");
new ResizeObserver(() => {
  if (laneRuler.clientWidth === 0 || laneRuler.clientWidth === laneWidth) return;
  laneWidth = laneRuler.clientWidth;
  requestAnimationFrame(redraw);
}).observe(laneRuler);

addEventListener("keydown", (event) => {
  if (event.key === "Escape" && document.querySelector(".story")) selectWorker(null);
});

/** Stands still while a worker is open: under churn, that worker is forgotten within seconds. */
export function timelinePanel(pool, now) {
  const identity = `${pool.id} ${pool.since}`;
  if (timeline.identity !== identity) {
    const crowded = pool.detail.exitedWorkers.length > 2 * DISTINCT_LANES;
    timeline = { identity, laneCount: crowded ? DISTINCT_LANES : Infinity };
  }
  if (!timeline.selected) {
    const workers = [...pool.detail.exitedWorkers, ...pool.detail.liveWorkers];
    workers.sort((a, b) => a.startedAt - b.startedAt || a.id - b.id);
    Object.assign(timeline, { workers, now, started: total(pool.workers.started) });
  }
  const { workers, selected, only } = timeline;
  if (workers.length === 0) {
    const none = timeline.started === 0 && pool.notObserved.length === 0;
    return panel(
      "Timeline",
      null,
      note(none ? "No worker has started." : "No single worker is on record."),
    );
  }
  const byFate = Map.groupBy(workers, fate);
  const candidates = byFate.get(only) ?? workers;
  const shown = visibleWorkers(candidates);
  return panel(
    "Timeline",
    timelineControls(candidates),
    fateLegend(byFate),
    el(
      "div.timeline",
      el("div.lane-column", laneRuler, laneChooser(shown, candidates)),
      selected && workerStory(selected, timeline, selectWorker),
    ),
    note(laneCaption(shown)),
  );
}

function selectWorker(worker) {
  timeline.selected = worker;
  if (worker && fate(worker) !== timeline.only) timeline.only = null;
  redraw();
  document.querySelector("#lanes").focus({ preventScroll: true });
}

/** The newest workers, or the ones around the open worker; the window moves only if it must. */
function visibleWorkers(candidates) {
  const count = Math.min(timeline.laneCount, candidates.length);
  const index = candidates.indexOf(timeline.selected);
  const newest = candidates.length - count;
  const kept = Math.min(Math.max(timeline.firstLane, index - count + 1), index, newest);
  timeline.firstLane = index < 0 ? newest : kept;
  return candidates.slice(timeline.firstLane, timeline.firstLane + count);
}

/** Fits the bulk of the exits, which an old core worker or a quiet night would squash otherwise. */
function timeRange(workers, now) {
  const exited = workers.filter((worker) => worker.exitedAt != null);
  const first = workers[0].startedAt;
  const last = Math.max(now, ...workers.map((worker) => worker.exitedAt ?? worker.startedAt));
  if (timeline.wholeLife || exited.length < ENOUGH_EXITS_TO_FIT) {
    return [first, Math.max(last, first + 1)];
  }
  const times = exited.flatMap((worker) => [worker.startedAt, worker.exitedAt]);
  times.sort((a, b) => a - b);
  const outliers = Math.floor(times.length / 20);
  const [low, high] = [times[outliers], times.at(-1 - outliers)];
  const reach = Math.max(high - low, SECOND);
  const from = low - first <= reach ? first : times.find((at) => low - at <= reach);
  const to = last - high <= reach ? last : times.findLast((at) => at - high <= reach) + reach / 20;
  return [from, Math.max(to, from + 1)];
}

function timelineControls(candidates) {
  const counts = LANE_COUNTS.filter((count) => count < candidates.length || count === Infinity);
  const options = counts.map((count) => [count === Infinity ? "All lanes" : String(count), count]);
  const chosen = counts.includes(timeline.laneCount) ? timeline.laneCount : Infinity;
  const spans = [
    ["Fit exits", false],
    ["Whole life", true],
  ];
  return [
    options.length > 1 && choice("Lanes", options, chosen, (count) => (timeline.laneCount = count)),
    candidates.filter((worker) => worker.exitedAt != null).length >= ENOUGH_EXITS_TO_FIT &&
      choice("Time", spans, Boolean(timeline.wholeLife), (whole) => (timeline.wholeLife = whole)),
  ];
}

function fateLegend(byFate) {
  const entry = (name) => {
    const mark = el("path.mark", { d: FATE_MARKS[name](7, 7, 4.5) });
    const label = [
      el("svg.fate", { class: name, width: 14, height: 14, "aria-hidden": true }, mark),
      name,
      el("span.quiet", number(byFate.get(name).length)),
    ];
    const toggle = () => {
      timeline.only = timeline.only === name ? null : name;
      timeline.selected = null;
    };
    return button(label, toggle, { key: name, "aria-pressed": timeline.only === name });
  };
  const present = Object.keys(FATE_MARKS).filter((name) => byFate.has(name));
  return el("div.legend", { role: "group", "aria-label": "Show only" }, present.map(entry));
}

function laneChooser(shown, candidates) {
  const { selected, now } = timeline;
  const layout = laneLayout(shown, timeRange(shown, now), now, laneWidth);
  const index = candidates.indexOf(selected);
  const pointedAt = (event) => {
    const box = event.currentTarget.getBoundingClientRect();
    return workerAt(layout, event.clientX - box.left, event.clientY - box.top);
  };
  const option = selected && {
    id: `lane-${selected.id}`,
    role: "option",
    "aria-selected": true,
    "aria-posinset": index + 1,
    "aria-setsize": candidates.length,
  };
  const properties = {
    id: "lanes",
    role: "listbox",
    tabindex: 0,
    "aria-label": "Workers, the oldest first",
    "aria-activedescendant": option?.id,
    onclick: (event) => selectWorker(pointedAt(event)),
    onpointermove: (event) => (event.currentTarget.title = laneTitle(pointedAt(event))),
    onkeydown: (event) => stepThroughLanes(event, candidates, index),
  };
  return el(
    "div",
    properties,
    lanePicture(layout, selected),
    selected && el("span.spoken", option, laneTitle(selected)),
  );
}

function laneTitle(worker) {
  return `${worker.thread}: ${fate(worker)}`;
}

function stepThroughLanes(event, candidates, index) {
  const last = candidates.length - 1;
  const step = (lanes) => (index < 0 ? last : Math.min(last, Math.max(0, index + lanes)));
  const target = {
    ArrowUp: step(-1),
    ArrowDown: step(1),
    PageUp: step(-NAMED_LANES),
    PageDown: step(NAMED_LANES),
    Enter: step(0),
    Home: 0,
    End: last,
  }[event.key];
  if (target === undefined) return;
  event.preventDefault();
  selectWorker(candidates[target]);
}

function laneCaption(shown) {
  const { workers, started, selected, now } = timeline;
  const forgotten = started - workers.length;
  return [
    shown.length < workers.length && `${number(shown.length)} of `,
    plural(workers.length, "worker"),
    forgotten > 0 ? `; ${number(forgotten)} more are counted but no longer held. ` : ". ",
    selected
      ? `Stopped at ${instant(now)} until you close this worker (Esc).`
      : "Click a lane, or use the arrow keys, for that worker's story.",
  ];
}
