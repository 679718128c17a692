// Findings, each with its evidence, place and cure.

import { el } from "./dom.js";
import { age, duration, instant, number, words } from "./format.js";
import { badge, breakable, button, code, poolLink } from "./parts.js";
import { foldedFrames, throwable } from "./stack.js";

const FINDINGS_AT_FIRST = 4;
const FINDINGS_MORE = 50;
const EVIDENCE_LINES = 3;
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

function findingCard(finding, { pools, takenAt }) {
  const listed = pools.some((pool) => pool.id === finding.pool);
  const { poolName } = finding;
  const evidence = Object.entries(finding.evidence);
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
    evidence.length > 0 && el("dl.evidence", { "aria-label": "Evidence" }, evidence.map(exhibit)),
  );
}

function findingTime({ active, firstAt, lastAt }, now) {
  const since = instant(firstAt);
  if (active) return [el("b", "Still happening"), `, since ${since}`];
  const span = instant(lastAt) === since ? `at ${since}` : `${since} to ${instant(lastAt)}`;
  return [el("b", `Stopped ${age(lastAt, now)} ago`), `, ${span}`];
}

function exhibit([name, value]) {
  const lines = [value].flat().map((each) => evidenceText(name, each));
  if (lines.length > EVIDENCE_LINES) {
    return el(
      "div.long",
      { key: name },
      el("dt", words(name)),
      el("dd", foldedFrames(lines[0], lines.slice(1))),
    );
  }
  const long = lines.length > 1 || lines[0]?.length > 24;
  return el(
    "div",
    { key: name, class: long && "long" },
    el("dt", words(name)),
    lines.map((line) => el("dd", breakable(line))),
  );
}

function evidenceText(name, value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "number") return String(value);
  if (name.endsWith("Millis")) return duration(value);
  if (name.endsWith("At")) return instant(value);
  return /share/i.test(name) ? `${number(value * 100)}%` : number(value);
}
