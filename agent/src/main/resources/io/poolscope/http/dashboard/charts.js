// The charts of a pool's history, drawn by uPlot.

/* global uPlot */
import { el } from "./dom.js";
import { clock, duration, MINUTE, number, SECOND } from "./format.js";
import { periods, perSecond, RESOLUTIONS } from "./history.js";
import { timed } from "./measures.js";
import { choice, note, panel } from "./parts.js";

const CHART_HEIGHT = 140;
const CHART_FONT = "11px Inter, system-ui, sans-serif";
const WHOLE_STEPS = [0, 1, 2, 3, 4, 5, 6, 7, 8].flatMap((n) => [1, 2, 5].map((m) => m * 10 ** n));
let chartResolution = "fine";

/** `seen` gives the pool's own figure, which is absent if it does not observe this series. */
const series = (label, colour, value, seen = () => true) => ({ label, colour, value, seen });

const CHARTS = [
  {
    title: "Workers",
    gauge: true,
    lines: [
      series("live", "--slate", (period) => period.live),
      series(
        "peak busy",
        "--green",
        (period) => period.busy,
        (pool) => pool.workers.busy,
      ),
    ],
  },
  {
    title: "Queue",
    gauge: true,
    lines: [
      series(
        "queued",
        "--violet",
        (period) => period.queued,
        (pool) => pool.tasks.queued,
      ),
    ],
  },
  {
    title: "Mean latency",
    format: duration,
    lines: [
      series(
        "run",
        "--blue",
        (period) => period.runMillis || null,
        (pool) => timed(pool.tasks, "run") || null,
      ),
      series(
        "wait",
        "--violet",
        (period) => period.waitMillis || null,
        (pool) => timed(pool.tasks, "wait") || null,
      ),
    ],
  },
  {
    title: "Tasks a second",
    lines: [
      series("completed", "--blue", perSecond("completed"), (pool) => pool.tasks.completed),
      series("rejected", "--red", perSecond("rejected"), (pool) => pool.tasks.rejected),
    ],
  },
  {
    title: "Starts and exits a second",
    lines: [
      series("started", "--slate", perSecond("started")),
      series("keep-alive", "--amber", perSecond("retired")),
      series("abrupt", "--red", perSecond("died")),
    ],
  },
].map(createChart);

export function historyCharts(pool, now) {
  const filled = periods(pool, chartResolution, now);
  const { span } = RESOLUTIONS[chartResolution];
  const range = [Math.min(Math.max(pool.since, now - span), now - 10 * SECOND), now];
  const options = Object.entries(RESOLUTIONS).map(([name, { label }]) => [label, name]);
  return panel(
    "History",
    [
      chartResolution === "coarse" && el("span.count", "workers and queue at their peaks"),
      choice("Time span", options, chartResolution, (name) => (chartResolution = name)),
    ],
    filled.length === 0
      ? note("Nothing has been sampled.")
      : el(
          "div.charts",
          CHARTS.map((chart) => chart(pool, filled, range)),
        ),
  );
}

/** One plot that lasts as long as the page, and shows whichever pool it is given. */
function createChart({ title, lines, gauge = false, format = number }) {
  const host = document.createElement("div");
  let plot;
  let shown;
  const draw = () => {
    if (host.clientWidth === 0) return;
    const size = { width: host.clientWidth, height: CHART_HEIGHT };
    plot ??= new uPlot({ ...size, ...plotOptions(lines, gauge, format, () => shown) }, [], host);
    plot.setData(shown.data);
    plot.setSize(size);
  };
  new ResizeObserver(() => requestAnimationFrame(draw)).observe(host);

  return (pool, filled, range) => {
    const seen = lines.map((line) => line.seen(pool) != null);
    const values = lines.map((line, i) => filled.map(seen[i] ? line.value : () => null));
    shown = { seen, range, data: [filled.map((period) => period.at), ...values] };
    queueMicrotask(draw);
    const body = seen.includes(true) ? host : el("p.chart-gap.unobserved", "not observed");
    return el("figure.chart", el("figcaption", title), body);
  };
}

function plotOptions(lines, gauge, format, shown) {
  const axis = {
    font: CHART_FONT,
    stroke: (plot) => themeColour(plot, "--quiet"),
    grid: { stroke: (plot) => themeColour(plot, "--rule"), width: 1 },
    ticks: { show: false },
  };
  const timeLabels = (plot, ticks, index, space, step) =>
    ticks.map((at) => (step < MINUTE ? clock(at) : clock(at).slice(0, -":00".length)));
  const legendValue = (plot, value, line, index) => {
    if (!shown().seen[line - 1]) return "not observed";
    return format(index == null ? plot.data[line]?.at(-1) : value) ?? "none";
  };
  return {
    ms: 1,
    padding: [8, 24, 0, 0],
    cursor: {
      dataIdx: periodAt,
      y: false,
      drag: { x: false },
      sync: { key: "history" },
      points: { show: false },
    },
    scales: {
      x: { range: () => shown().range },
      y: { range: (plot, lowest, highest) => [0, highest * 1.1 || 1] },
    },
    axes: [
      { ...axis, size: 24, space: 80, values: timeLabels },
      {
        ...axis,
        size: 52,
        space: 28,
        values: (plot, ticks) => ticks.map((tick) => format(tick)),
        ...(gauge && { incrs: WHOLE_STEPS }),
      },
    ],
    series: [
      { label: "at", value: (plot, at) => (at == null ? "latest" : clock(at)) },
      ...lines.map(({ label, colour }, index) => ({
        label,
        value: legendValue,
        width: 1.5,
        stroke: (plot) => themeColour(plot, colour),
        fill: index === 0 ? (plot) => themeColour(plot, colour).replace(")", ", 0.12)") : undefined,
        paths: uPlot.paths.stepped({ align: -1 }),
        points: { show: false },
      })),
    ],
    legend: { markers: { width: 0, fill: (plot, line) => `var(${lines[line - 1].colour})` } },
  };
}

/** A period's point is at its end, so the nearest point may belong to the period before. */
function periodAt({ data: [ends] }, line, nearest, at) {
  return ends[nearest] < at ? Math.min(nearest + 1, ends.length - 1) : nearest;
}

/** A canvas cannot read the style sheet, so an element resolves the colour for it, to rgb(). */
function themeColour({ root }, name) {
  root.style.outlineColor = `var(${name})`;
  return getComputedStyle(root).outlineColor;
}
