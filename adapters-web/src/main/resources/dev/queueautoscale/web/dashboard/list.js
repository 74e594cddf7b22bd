// The table of workloads.

import { badge, slaBadge, slaTone } from "./badges.js";
import { byId, el, fill, withAttributes } from "./dom.js";
import { compact, count, duration, wait } from "./format.js";

/** Only what is unusual gets a badge, so that it stands out among healthy rows. */
const badges = (workload) => [
  workload.blind ? badge("warn", "unreadable") : workload.sla_state !== "ok" && slaBadge(workload.sla_state),
  workload.crashing && badge("bad", "crashing"),
  workload.unserved && badge("bad", "unserved"),
  workload.fleet_stuck && badge("bad", "fleet stuck"),
  workload.saturated && badge("warn", "saturated"),
  workload.paused && badge("info", "paused"),
  workload.pinned && badge("info", "pinned"),
];

function row(workload, selected) {
  const { name, current_workers: current, target_workers: target } = workload;
  const link = withAttributes(el("a", name), { href: `#${new URLSearchParams({ name })}`, title: name });
  return el(
    name === selected ? "tr.selected" : "tr",
    el("td", el("div.name", link, badges(workload))),
    el(
      "td",
      el(`span.wait.${slaTone(workload.sla_state)}`, wait(workload.oldest_job_age, workload)),
      el("span.muted", ` / ${duration(workload.sla_target_seconds || null)}`),
    ),
    el("td", compact(workload.pending)),
    el("td", current, target !== current && el("span.muted", ` → ${target}`)),
  );
}

export function showList({ rows, page, pages, matching }, selected) {
  const none = el("tr", withAttributes(el("td.muted", "No workload matches."), { colspan: 4 }));
  fill("rows", rows.length ? rows.map((each) => row(each, selected)) : none);
  fill("page", `${page} of ${pages} · ${count(matching, "workload")}`);
  byId("pager").hidden = pages === 1;
  byId("previous").disabled = page === 1;
  byId("next").disabled = page === pages;
}
