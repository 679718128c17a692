// The places in the code that make pools and threads.

import { el } from "./dom.js";
import { instant, number, total } from "./format.js";
import { code, note, panel } from "./parts.js";
import { numberColumn, table, textColumn } from "./table.js";

const frameColumn = (title, frame) => textColumn(title, frame, (row) => code(frame(row)), "wide");

const SITE_COLUMNS = [
  frameColumn("Made at", (site) => site.createdAt),
  textColumn("Kind", (site) => site.kind, undefined, "minor"),
  numberColumn("Made", (site) => site.created),
  numberColumn("Open", (site) => site.open),
  numberColumn("Live workers", (site) => site.liveWorkers),
  numberColumn("First", (site) => site.firstCreatedAt, instant, "minor"),
  numberColumn("Latest", (site) => site.lastCreatedAt, instant, "minor"),
];

const THREAD_COLUMNS = [
  frameColumn("Started at", (source) => source.startedAt),
  textColumn("Name", (source) => source.name, undefined, "wrap"),
  numberColumn("Started", (source) => source.started),
  numberColumn("Last 10 s", (source) => total(source.recentStarts)),
  numberColumn("Live", (source) => source.live),
];

const FOLDED_COLUMNS = [
  frameColumn("Made at", (folded) => folded.createdAt),
  textColumn("Name", (folded) => folded.name, undefined, "wrap"),
  numberColumn("Pools", (folded) => folded.pools),
  numberColumn("Starts", (folded) => total(folded.started), number, "minor"),
  numberColumn("Deaths", (folded) => folded.exited.abrupt ?? 0, number, "minor"),
  numberColumn("Tasks", (folded) => folded.completed),
  numberColumn("Failed", (folded) => folded.failed, number, "minor"),
];

export function sitesPage({ sites, unpooledThreads, folded }) {
  return [
    el("div.page-head", el("h1", "Sites"), el("p.quiet", "The code that makes pools and threads")),
    sitePanel("Pools by site", SITE_COLUMNS, sites, (site) => site.open),
    sitePanel("Threads outside any pool", THREAD_COLUMNS, unpooledThreads, (row) => row.started),
    folded.length > 0 &&
      sitePanel(
        "Ended pools that are no longer listed",
        FOLDED_COLUMNS,
        folded,
        (row) => row.pools,
      ),
  ];
}

function sitePanel(title, columns, rows, weight) {
  if (rows == null) return panel(title, null, note("Not observed: its probe is not active."));
  if (rows.length === 0) return panel(title, null, note("None since the agent started."));
  const heaviestFirst = rows.toSorted((a, b) => weight(b) - weight(a));
  const keyOf = (row) => `${columns[0].value(row)} ${columns[1].value(row)}`;
  return panel(title, null, table(title, columns, heaviestFirst, keyOf));
}
