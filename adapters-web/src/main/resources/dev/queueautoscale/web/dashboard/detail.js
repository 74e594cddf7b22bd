// The chosen workload, or all of them together: how it is now, and its record.

import { href } from "./address.js";
import { badge, slaBadge } from "./badges.js";
import { showCharts } from "./charts.js";
import { commands } from "./commands.js";
import { el, figure, fill, link } from "./dom.js";
import { events } from "./events.js";
import { count, duration, estimate, marked, number, wait } from "./format.js";
import { members } from "./members.js";
import { notice, warnings } from "./notices.js";
import { bounds, windowText } from "./range.js";
import { record } from "./record.js";
import { workers } from "./workers.js";

function title(name, workload, alone) {
  if (name === null) return el("h2", "All workloads", el("small", "Choose one to see its workers, and why it has them."));
  const about = workload && [`${workload.driver} on ${workload.connection}`, workload.fleet].filter(Boolean).join(" · ");
  return [
    el("h2", el("span", name), workload && slaBadge(workload.sla_state), about && el("small", about)),
    !alone && el("div.buttons", link(href({ name: null, queue: null }), "All workloads")),
  ];
}

const sizeUnknown = ({ fleet, desired_workers }) => fleet != null && desired_workers == null;

function present(workload) {
  const inputs = workload.explanation.inputs ?? {};
  const { done, failed } = workload.last_minute ?? {};
  const draining = workload.draining_workers > 0 ? `, ${workload.draining_workers} draining` : "";
  const besides = [
    workload.in_flight != null && `${number(workload.in_flight)} running`,
    inputs.delayed_jobs > 0 && `${number(inputs.delayed_jobs)} not due`,
  ];
  return el(
    "dl.figures",
    figure("Oldest wait", wait(workload.oldest_job_age, inputs), `SLA ${duration(workload.sla_target_seconds || null)}`),
    figure("Backlog", number(workload.pending), besides.filter(Boolean).join(", ") || "jobs waiting"),
    sizeUnknown(workload)
      ? figure("Workers", number(null), "the fleet has yet to be read")
      : figure("Workers", workload.current_workers, `target ${workload.target_workers}${draining}`),
    figure("Jobs done", marked(done), "in the last minute"),
    figure("Jobs failed", marked(failed), "in the last minute"),
    figure(
      "Job time",
      inputs.job_seconds_measured ? estimate(inputs.job_seconds, duration) : duration(null),
      inputs.job_seconds_measured === false ? `taken as ${duration(inputs.job_seconds)}` : `boot ${estimate(inputs.boot_seconds, duration)}`,
    ),
  );
}

function why({ explanation: { terms, limits }, target_workers, worker_min, worker_max }) {
  const most = Math.max(...terms.map((term) => term.workers));
  const winner = terms.find((term) => term.workers === most);
  const step = (each) => el("li", el("strong", each.workers), el("span", each.text), each === winner && badge("info", "wins"));
  return [
    el("h3", `Why ${count(target_workers, "worker")}`),
    el("small", "The largest of these reasons wins"),
    el("ul.steps", terms.map(step)),
    el("small", limits.length ? "Then, in order" : `Nothing changed that; it may have ${worker_min} to ${worker_max}`),
    el("ul.steps", limits.map(step)),
  ];
}

/** The record of a window that ends before the history begins is empty. */
const covers = ({ from, to }, [, end]) => from !== to && Date.parse(from) / 1000 < end;

function showRecord(view, now, { record: found, trouble }) {
  const window = bounds(view, now);
  const past = found && covers(found.totals, window) ? found : null;
  const whole = view.name === null;
  const totals = past?.totals.members.find((member) => !whole && member.name === view.queue) ?? past?.totals;
  const missing = trouble ? notice("warn", `The record can't be shown: ${trouble}.`) : notice("plain", `${windowText(view)}: nothing is recorded.`);
  fill("record", past ? record(totals, view, window[0], whole) : missing);
  showCharts(past, whole ? null : totals?.sla_target_seconds, window);
  fill("events", past && events(past, view, now));
}

/** `live` is null if no workload is chosen, or none has the name now. */
export function showDetail(view, overview, live, past) {
  const workload = live?.workload;
  const now = Date.parse(overview.generated_at) / 1000;
  fill("title", title(view.name, workload, view.name === overview.only_workload));
  fill("notices", workload ? warnings(workload, overview.managers) : view.name !== null && notice("plain", "No workload has this name now."));
  fill("now", workload && present(workload));
  fill("members", workload && members(workload, past.record?.totals, view));
  showRecord(view, now, past);
  // A dry run's workers are imagined, and a command would reach the real manager, if there is one.
  fill("sizing", workload && el("div.columns", el("div.why", why(workload)), !overview.dry_run && el("div.commands", commands(workload))));
  fill("workers", live && !overview.dry_run && workers(live, now));
}
