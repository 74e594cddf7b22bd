// Each queue of a group, since the group's sums would hide one that starves.

import { href } from "./address.js";
import { badge, onTime } from "./badges.js";
import { cell, el, link, table } from "./dom.js";
import { compact, marked, wait } from "./format.js";

/** Choosing a queue shows its own record, and choosing it again the group's. */
export function members(workload, totals, view) {
  if (workload.members.length === 0) return null;
  const row = ({ queue, pending, oldest_job_age: age, age_is_lower_bound, last_minute: minute }) => {
    const past = totals?.members.find((each) => each.name === queue);
    const late = age > workload.sla_target_seconds;
    const chosen = queue === view.queue;
    return el(
      chosen ? "tr.selected" : "tr",
      el("td", el("div.name", link(href({ name: workload.name, queue: chosen ? null : queue }), queue), late && badge("bad", "late"))),
      cell("Wait", el(late ? "span.toned.bad" : "span", wait(age, { ...workload.explanation.inputs, age_is_lower_bound }))),
      cell("Backlog", compact(pending)),
      cell("Done/min", marked(minute?.done)),
      cell("On time", onTime(past?.figures.on_time_percent, past?.verdict)),
    );
  };
  return table(["Its queues, in order", "Wait", "Backlog", "Done, 1 min", "On time"], workload.members.map(row));
}
