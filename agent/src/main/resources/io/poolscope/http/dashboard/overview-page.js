// The first page: findings, then pools.

import { el } from "./dom.js";
import { findingList } from "./findings.js";
import { age, number, plural } from "./format.js";
import { notObservedPanel } from "./parts.js";
import { poolTable } from "./pool-table.js";

export function overviewPage(snapshot) {
  return [
    el(
      "section",
      { "aria-label": "Findings" },
      el("div.page-head", el("h1", verdict(snapshot)), el("p.quiet", coverage(snapshot))),
      findingList(snapshot.findings, snapshot),
    ),
    poolTable(snapshot),
    notObservedPanel(snapshot.notObserved),
  ];
}

function verdict({ findings }) {
  const active = findings.filter((finding) => finding.active).length;
  const past = findings.length - active;
  if (findings.length === 0) return "No findings";
  if (active === 0) return plural(past, "past finding");
  return plural(active, "active finding") + (past > 0 ? `, ${number(past)} past` : "");
}

function coverage({ agent, takenAt, probes, notObserved }) {
  const failed = probes.filter((probe) => probe.state === "failed").length;
  const gaps = [
    failed > 0 && plural(failed, "failed probe"),
    agent.errors > 0 && plural(agent.errors, "agent error"),
    notObserved.length > 0 && "some things were not observed",
  ].filter(Boolean);
  return [
    `Watched for ${age(agent.watchingSince, takenAt)}`,
    agent.attached && ", since the agent was attached",
    gaps.length > 0 && [" · ", el("a", { href: "#/agent" }, gaps.join(", "))],
  ];
}
