// Draws workers as lanes. All the lanes of one fate share a path, so a thousand cost no more nodes
// than ten.

import { el } from "./dom.js";
import { clock, HOUR, instant, MINUTE, SECOND } from "./format.js";

export const NAMED_LANES = 25;
const LANES_HEIGHT = 400;
const TALLEST_LANE = 24;
const AXIS_HEIGHT = 24;
const LANES_MARGIN = 8;
const NAME_LETTER_WIDTH = 6.7;
const TICK_STEPS = [
  [1, 2, 5, 10, 20, 50, 100, 200, 500],
  [1, 2, 5, 10, 15, 30].map((n) => n * SECOND),
  [1, 2, 5, 10, 15, 30].map((n) => n * MINUTE),
  [1, 2, 6, 12, 24, 48, 168, 720, 8760].map((n) => n * HOUR),
].flat();

const arrowMark = (x, y, r) => `M${x - r},${y - r}l${2 * r},${r}l${-2 * r},${r}z`;
const squareMark = (x, y, r) => `M${x - r},${y - r}h${2 * r}v${2 * r}h${-2 * r}z`;

/** The mark that ends a lane, so that colour is never the only sign. Later ones are drawn on top. */
export const FATE_MARKS = {
  idle: arrowMark,
  reserved: (x, y, r) => `M${x - r},${y - r}l${2 * r},${r}l${-2 * r},${r}l${r},${-r}z`,
  busy: arrowMark,
  shutdown: squareMark,
  stop: squareMark,
  renewal: (x, y, r) => `M${x - r},${y + r}l${r},${-2 * r}l${r},${2 * r}z`,
  resize: (x, y, r) => `M${x - r},${y}l${r},${-r}l${r},${r}l${-r},${r}z`,
  "keep-alive": (x, y, r) =>
    `M${x - r},${y}a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`,
  abrupt: (x, y, r) => `M${x - r},${y - r}l${2 * r},${2 * r}m0,${-2 * r}l${-2 * r},${2 * r}`,
};

/** Why a worker exited, or else what it is doing. */
export function fate(worker) {
  return worker.exitReason ?? worker.state;
}

/** Where each worker goes, for drawing and for finding the one under the pointer. */
export function laneLayout(workers, [from, to], now, width) {
  const laneHeight = Math.min(TALLEST_LANE, LANES_HEIGHT / workers.length);
  const named = workers.length <= NAMED_LANES;
  const longest = named ? Math.max(...workers.map((worker) => worker.thread.length)) : 0;
  const letters = Math.min(longest, Math.floor((0.3 * width) / NAME_LETTER_WIDTH));
  const left = Math.round(letters * NAME_LETTER_WIDTH) + 2 * LANES_MARGIN;
  const right = width - 2 * LANES_MARGIN;
  const x = (at) => left + Math.min(1, Math.max(0, (at - from) / (to - from))) * (right - left);
  const lanes = workers.map((worker, index) => ({
    worker,
    start: x(worker.startedAt),
    end: x(worker.exitedAt ?? now),
    y: LANES_MARGIN + (index + 0.5) * laneHeight,
  }));
  const bottom = 2 * LANES_MARGIN + workers.length * laneHeight;
  return { lanes, laneHeight, letters, x, from, to, left, right, bottom, width };
}

/** Thin lanes are hard to hit, so the nearest bar counts, and a death's mark before a bar. */
export function workerAt({ lanes, letters }, x, y) {
  const distance = (lane) => {
    const across = letters > 0 ? 0 : Math.max(0, lane.start - x, x - lane.end);
    const onDeath = fate(lane.worker) === "abrupt" && Math.hypot(lane.end - x, lane.y - y) < 6;
    return Math.hypot(across, lane.y - y) - (onDeath ? 6 : 0);
  };
  return lanes.reduce((best, lane) => (distance(lane) < distance(best) ? lane : best)).worker;
}

export function lanePicture(layout, selected) {
  const { lanes, laneHeight, letters, bottom, width } = layout;
  const byFate = Map.groupBy(lanes, (lane) => fate(lane.worker));
  const chosen = lanes.find((lane) => lane.worker.id === selected?.id);
  const band = Math.max(laneHeight, 6);
  return el(
    "svg.lanes",
    { width, height: bottom + AXIS_HEIGHT, "aria-hidden": true },
    timeAxis(layout),
    chosen &&
      el("rect.chosen", { x: 0.5, y: chosen.y - band / 2, width: width - 1, height: band, rx: 3 }),
    el("path.succession", { d: successions(lanes) }),
    Object.keys(FATE_MARKS).map(
      (name) => byFate.has(name) && fateLanes(name, byFate.get(name), layout),
    ),
    el("g", letters > 0 && lanes.map((lane) => laneName(lane, layout))),
  );
}

/** A busy worker's lane is filled only for the task that it runs now. */
function fateLanes(name, lanes, { laneHeight, x }) {
  const thickness = Math.min(6, laneHeight * 0.6);
  const radius = Math.min(5.5, Math.max(name === "abrupt" ? 3 : 1.5, laneHeight * 0.42));
  const bar = (start, { end, y }) => `M${Math.min(start, end - 1)},${y}H${end}`;
  const bars = (kind, startOf) =>
    el("path", {
      class: kind,
      "stroke-width": thickness,
      d: lanes.map((lane) => bar(startOf(lane), lane)).join(""),
    });
  return el(
    "g.fate",
    { class: name },
    bars("life", (lane) => lane.start),
    name === "busy" && bars("task", (lane) => x(lane.worker.stateSince ?? Infinity)),
    el("path.mark", { d: lanes.map(({ end, y }) => FATE_MARKS[name](end, y, radius)).join("") }),
  );
}

/** Joins each worker to the one that it replaced, which makes a crash loop one staircase. */
function successions(lanes) {
  const byId = new Map(lanes.map((lane) => [lane.worker.id, lane]));
  return lanes
    .map((lane) => [byId.get(lane.worker.replaces), lane])
    .map(([old, lane]) => (old ? `M${old.end},${old.y}L${lane.start},${lane.y}` : ""))
    .join("");
}

/** A thread's number is at the end of its name, so a long name loses its start. */
function laneName({ worker: { id, thread }, y }, { letters, left }) {
  const text = thread.length > letters ? `…${thread.slice(1 - letters)}` : thread;
  return el("text.lane-name", { key: id, x: left - 1.5 * LANES_MARGIN, y }, text);
}

function timeAxis({ from, to, x, left, right, bottom }) {
  const least = ((to - from) * 110) / (right - left);
  const step = TICK_STEPS.find((candidate) => candidate >= least) ?? least;
  const label = (at) => (step >= HOUR ? instant(at) : clock(at, step < SECOND));
  const ticks = [];
  for (let at = Math.ceil(from / step) * step; at <= to; at += step) ticks.push(at);
  const fits = (at) => x(at) > 36 && x(at) < right - 20;
  return el(
    "g.axis",
    el("path", {
      d: `M${left},${bottom}H${right}${ticks.map((at) => `M${x(at)},0V${bottom}`).join("")}`,
    }),
    ticks.filter(fits).map((at) => el("text", { x: x(at), y: bottom + 16 }, label(at))),
  );
}
