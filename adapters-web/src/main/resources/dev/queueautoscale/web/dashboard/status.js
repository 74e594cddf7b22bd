// The top of the page: whether jobs are late, and whether to believe it.

import { badge } from "./badges.js";
import { byId, el, fill } from "./dom.js";
import { count, duration, number, time } from "./format.js";

function headline({ workloads, breached, at_risk, unknown, crashing }) {
  const share = (n) => (workloads === 1 ? "" : ` in ${number(n)} of ${count(workloads, "workload")}`);
  if (breached) return ["bad", `Jobs are late${share(breached)}`];
  if (crashing) return ["bad", `Workers keep failing${share(crashing)}`];
  if (at_risk) return ["warn", `Jobs are about to be late${share(at_risk)}`];
  if (unknown) return ["warn", `The wait is unknown${share(unknown)}`];
  return workloads ? ["good", "Jobs are on time now"] : ["plain", "No queues yet"];
}

function verdict({ dry_run, tally, departures, managers, required_workers, total_worker_capacity }, stale) {
  const [tone, text] = headline(tally);
  const lost = departures.filter((each) => each.lost).length;
  return [
    el(`h1.${tone}`, stale && "Last seen: ", text),
    dry_run && badge("info", "dry run: targets are not acted on"),
    tally.breached > 0 && tally.crashing > 0 && badge("bad", `${number(tally.crashing)} crashing`),
    tally.breached + tally.crashing > 0 && tally.at_risk > 0 && badge("warn", `${number(tally.at_risk)} at risk`),
    tally.breached + tally.crashing + tally.at_risk > 0 && tally.unknown > 0 && badge("plain", `${number(tally.unknown)} unknown`),
    tally.failing > 0 && badge("bad", `jobs failing in ${number(tally.failing)}`),
    tally.paused > 0 && badge("info", `${number(tally.paused)} paused`),
    lost > 0 && badge("bad", `${count(lost, "manager")} lost`),
    required_workers > total_worker_capacity && badge("warn", "short of capacity"),
    managers.some((each) => each.restart_halted.length) && badge("bad", "restart halted"),
  ];
}

/** The overview is the last one received, if any, and `age` is how old its figures are by now. */
export function showStatus(overview, trouble, age) {
  byId("stale").hidden = !trouble;
  document.body.classList.toggle("stale", Boolean(trouble));
  if (!overview) {
    fill("stale", `No data yet: ${trouble}.`);
    return;
  }
  fill("stale", trouble && `Stale: ${trouble}. These figures are ${duration(Math.round(age))} old.`);
  fill("app", overview.cluster_id);
  fill("freshness", trouble ? "As of " : [el("span.pulse"), "Live, "], time(overview.generated_at));
  fill("verdict", verdict(overview, trouble));
  document.title = `${trouble ? "Stale" : headline(overview.tally)[1]} · ${overview.cluster_id}`;
}
