// A pool's settings and exact counts.

import { el } from "./dom.js";
import { duration, instant, number, sizeLimit, words } from "./format.js";
import { timed } from "./measures.js";
import { classCode, code, facts, note, observed, panel } from "./parts.js";
import { foldedFrames } from "./stack.js";

export function settingsPanel({ type, config, configChanges, shutdownBy, detail }) {
  const onOff = (flag) => (flag == null ? null : flag ? "on" : "off");
  const queueLimit = config.queueCapacity != null && ` at ${number(config.queueCapacity)}`;
  const queue = config.queueKind && [config.queueKind, queueLimit, " ", classCode(config.queue)];
  return panel(
    "Settings",
    null,
    facts([
      ["Class", classCode(type)],
      ["Core size", number(config.core)],
      ["Maximum", sizeLimit(config.max)],
      ["Keep-alive", duration(config.keepAliveMillis)],
      ["Core timeout", onOff(config.coreTimeout)],
      ["Queue", queue ?? classCode(config.queue)],
      ["On rejection", classCode(config.rejectionHandler)],
      config.removeOnCancel != null && ["Remove on cancel", onOff(config.removeOnCancel)],
      shutdownBy && ["Shut down", caller(shutdownBy)],
    ]),
    configChanges.length > 0 && [
      el("h3", "Changes"),
      el("ul.plain", configChanges.toReversed().map(settingChange)),
    ],
    detail?.creationStack.length > 0 && foldedFrames("Where it was made", detail.creationStack),
  );
}

export function workersPanel({ workers }) {
  return panel(
    "Starts and exits",
    null,
    facts([
      ["Started", byReason(workers.started)],
      ["Exited", byReason(workers.exited)],
      ["Failed starts", number(workers.startFailures)],
      ["Idle timeouts", number(workers.timeouts)],
    ]),
  );
}

export function tasksPanel({ tasks, workers }) {
  const ifAny = (count, millis) => (count === 0 && !millis ? "none" : duration(millis));
  return panel(
    "Tasks",
    null,
    latencyTable(tasks),
    tasks.timing === "sampled" && note("Times come from a random sample and all slow tasks."),
    facts([
      ["Oldest running", ifAny(workers.busy, tasks.oldestRunningMillis)],
      ["Oldest queued", ifAny(tasks.queued, tasks.oldestQueuedMillis)],
      tasks.nextQueuedType && ["Next in queue", classCode(tasks.nextQueuedType)],
      tasks.queuedCancelled != null && ["Cancelled timers", number(tasks.queuedCancelled)],
      ["Rejections", byReason(tasks.rejected)],
      tasks.droppedFutures > 0 && ["Futures dropped", number(tasks.droppedFutures)],
      tasks.lateCaller && ["Refused last", caller(tasks.lateCaller)],
    ]),
  );
}

function latencyTable(tasks) {
  const measures = ["mean", "p50", "p99", "max"];
  const row = (title, latency, idle) =>
    el(
      "tr",
      el("th", { scope: "row" }, title),
      latency?.count > 0
        ? measures.map((measure) => el("td.number", duration(latency[`${measure}Millis`])))
        : el("td.number.zero", { colspan: measures.length }, observed(idle ? "none" : null)),
    );
  const rows = (title, name) => [
    row(title, tasks[name], timed(tasks, name)),
    row(el("span.indent", "last minute"), tasks[`${name}LastMinute`], timed(tasks, name)),
  ];
  const headings = measures.map((measure) => el("th.number", { scope: "col" }, measure));
  return el(
    "table.latency",
    { "aria-label": "Task times" },
    el("thead", el("tr", el("td"), headings)),
    el("tbody", rows("Wait", "wait"), rows("Run", "run")),
  );
}

function byReason(counts) {
  if (counts == null) return null;
  const lines = Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([reason, count]) => el("div", number(count), el("span.quiet", ` ${reason}`)));
  return lines.length > 0 ? lines : "none";
}

function settingChange({ setting, from, to, by }) {
  const unit = setting.endsWith("Millis") ? " ms" : "";
  return el("li", el("b", `${words(setting)} ${from} → ${to}${unit}`), " ", caller(by));
}

function caller({ at, thread, site }) {
  return [`at ${instant(at)} by `, code(thread), site && [" in ", code(site)]];
}
