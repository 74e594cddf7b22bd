// The table of workloads.

import { href } from "./address.js";
import { badge, onTime, slaBadge, slaTone } from "./badges.js";
import { cell, el, fill, link } from "./dom.js";
import { compact, count, duration, number, wait } from "./format.js";

/** Only what is unusual gets a badge, so that it stands out among healthy rows. */
const badges = (workload) => [
  workload.blind ? badge("warn", "unreadable") : workload.sla_state !== "ok" && slaBadge(workload.sla_state),
  workload.crashing && badge("bad", "crashing"),
  workload.failing && badge("bad", "jobs failing"),
  workload.unserved && badge("bad", "unserved"),
  workload.fleet_stuck && badge("bad", "fleet stuck"),
  workload.saturated && badge("warn", "saturated"),
  workload.paused && badge("info", "paused"),
  workload.pinned && badge("info", "pinned"),
];

function row(workload, share, selected) {
  const { name, current_workers: current, target_workers: target, longest_waiting: member } = workload;
  return el(
    name === selected ? "tr.selected" : "tr",
    el("td", el("div.name", link(href({ name, queue: null }), name), badges(workload)), member && el("small", `longest in ${member}`)),
    cell(
      "Wait / SLA",
      el(`span.toned.${slaTone(workload.sla_state)}`, wait(workload.oldest_job_age, workload)),
      el("span.muted", ` / ${duration(workload.sla_target_seconds || null)}`),
    ),
    cell("Backlog", compact(workload.pending)),
    cell("Workers", current ?? number(null), target !== current && el("span.muted", ` → ${target}`)),
    cell("On time", onTime(share?.on_time_percent, share?.verdict)),
  );
}

export function showList({ rows, page, pages, matching }, shares, view) {
  const none = el("tr", el("td.muted", "No workload matches."));
  const shareOf = (name) => shares.find((share) => share.name === name);
  fill("rows", rows.length ? rows.map((each) => row(each, shareOf(each.name), view.name)) : none);
  const turn = (label, to) => link(href({ page: Math.min(pages, Math.max(1, to)) }), label);
  fill("pager", pages > 1 && [turn("Previous", page - 1), el("span.muted", `${page} of ${pages} · ${count(matching, "workload")}`), turn("Next", page + 1)]);
}
