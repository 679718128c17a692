// Findings, each with its evidence, place and cure.

import { el } from "./dom.js";
import { age, duration, instant, number, sizeLimit, timeSpan, words } from "./format.js";
import { badge, breakable, button, code, poolLink } from "./parts.js";
import { throwable } from "./stack.js";

const FINDINGS_AT_FIRST = 4;
const FINDINGS_MORE = 50;
const LONGEST_FIGURE = 16;
let findingLimit = FINDINGS_AT_FIRST;

export function findingList(findings, snapshot) {
  const hidden = findings.length - findingLimit;
  return [
    el(
      "div.findings",
      findings.slice(0, findingLimit).map((finding) => findingCard(finding, snapshot)),
    ),
    findings.length > FINDINGS_AT_FIRST &&
      el(
        "p.more",
        `${number(Math.min(findingLimit, findings.length))} of ${number(findings.length)} findings`,
        hidden > 0
          ? button("Show more", () => (findingLimit += FINDINGS_MORE))
          : button("Show fewer", () => (findingLimit = FINDINGS_AT_FIRST)),
      ),
  ];
}

export function findingTone(finding) {
  return finding.active ? finding.severity : "past";
}

/** A finding names one pool, but also holds for its twins from that site, or the rest of a cycle. */
export function findingsOf({ id, name, createdAt, endedAt }, findings) {
  const shared = ({ site, poolName, evidence }) =>
    (site === createdAt && poolName === name) || evidence.cycle?.includes(name);
  return findings.filter((finding) => finding.pool === id || (endedAt == null && shared(finding)));
}

function findingCard(finding, { pools, takenAt }) {
  const listed = pools.some((pool) => pool.id === finding.pool);
  const { poolName } = finding;
  return el(
    "article.finding",
    { key: `${finding.rule} ${finding.key}`, class: findingTone(finding) },
    el(
      "div.finding-head",
      badge(findingTone(finding), finding.severity),
      el(
        "h3",
        finding.rule,
        poolName != null && [
          el("span.quiet", " in "),
          listed ? poolLink(finding.pool, poolName) : poolName,
        ],
      ),
      el("span.when", findingTime(finding, takenAt)),
    ),
    el(
      "div.finding-text",
      el("p.summary", finding.summary),
      el("p.labelled", el("b", "Cure"), el("span", finding.fix)),
      finding.site && el("p.labelled", el("b", "Where"), code(finding.site)),
      finding.thrown && el("div.labelled", el("b", "Thrown"), el("div", throwable(finding.thrown))),
    ),
    evidenceBox(finding.evidence),
  );
}

function findingTime({ active, firstAt, lastAt }, now) {
  return active
    ? [el("b", "Still happening"), `, since ${instant(firstAt)}`]
    : [el("b", `Stopped ${age(lastAt, now)} ago`), `, ${timeSpan(firstAt, lastAt)}`];
}

/** Figures are in view. Class names and stacks, which the summary has in short, are folded. */
function evidenceBox(evidence) {
  const isText = ([, value]) => Array.isArray(value) || String(value).length > LONGEST_FIGURE;
  const entries = Object.entries(evidence);
  const texts = entries.filter(isText);
  const exhibit = ([name, value]) =>
    el(
      "div",
      { key: name },
      el("dt", words(name)),
      [value].flat().map((each) => el("dd", breakable(evidenceText(name, each)))),
    );
  if (entries.length === 0) return null;
  return el(
    "div.evidence",
    { role: "group", "aria-label": "Evidence" },
    el("dl", entries.filter((entry) => !isText(entry)).map(exhibit)),
    texts.length > 0 &&
      el(
        "details",
        el("summary", texts.map(([name]) => words(name)).join(", ")),
        el("dl", texts.map(exhibit)),
      ),
  );
}

function evidenceText(name, value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "number") return String(value);
  if (name.endsWith("Millis")) return duration(value);
  if (name === "max") return sizeLimit(value);
  if (name.endsWith("At")) return instant(value);
  return /share/i.test(name) ? `${number(value * 100)}%` : number(value);
}
