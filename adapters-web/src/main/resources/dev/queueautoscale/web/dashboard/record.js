// What the record says of a window of time, in figures.

import { onTime, verdictBadge } from "./badges.js";
import { el, figure } from "./dom.js";
import { duration, marked, number, time } from "./format.js";
import { windowText } from "./range.js";

const LATE_START_SECONDS = 15;

/** What the figures leave out. */
function coverage(totals, from) {
  const began = Date.parse(totals.from) / 1000 > from + LATE_START_SECONDS;
  return [
    began && el("span.muted", `recorded since ${time(totals.from)}`),
    totals.unobserved_seconds > 0 && el("span.toned.warn", `${duration(totals.unobserved_seconds)} not observed`),
  ];
}

/** `whole` is true for all workloads together, which have no one SLA. */
export function record(totals, view, from, whole) {
  const { figures, waits, sla_percentile: percentile } = totals;
  const overdue = totals.overdue_jobs > 0 && `and ~${number(totals.overdue_jobs)} still waiting`;
  return [
    el("div.section", el("h3", view.queue && `${view.queue}: `, windowText(view)), !whole && verdictBadge(totals.verdict), coverage(totals, from)),
    el(
      "dl.figures",
      figure("On time", onTime(figures.on_time_percent, !whole && totals.verdict), whole ? "of all jobs" : `SLA ${percentile}% in ${duration(totals.sla_target_seconds)}`),
      figure("Picked up", marked(figures.jobs), "jobs"),
      figure("Late", marked(figures.late_jobs), overdue || "jobs"),
      figure("Failed", marked(figures.failed_jobs), figures.failed_jobs.value == null ? "not counted here" : "attempts"),
      !whole && figure(`Wait, p${percentile}`, marked(waits.at_percentile, duration), `longest ${marked(waits.longest, duration)}`),
      !view.queue && figure("Worker-hours", number(totals.worker_hours), `${number(totals.worker_hours_saved)} saved vs. max`),
    ),
  ];
}
