// One workload: what is wrong with it, its figures, and why it has its workers.

import { badge, slaBadge } from "./badges.js";
import { showCharts } from "./charts.js";
import { commands } from "./commands.js";
import { byId, el, figure, fill } from "./dom.js";
import { count, duration, estimate, number, time, wait } from "./format.js";

const notice = (tone, ...content) => el(`div.notice.${tone}`, content);

function notices({ name, source_error, crash, crashing_on, paused, pin, saturation, unserved, worker_troubles, explanation }, managers) {
  const halted = managers.filter((each) => each.restart_halted.includes(name)).map((each) => each.manager_id);
  return [
    source_error && notice("warn", el("strong", "It can't be read, so its workers are held: "), source_error),
    crash &&
      notice(
        "bad",
        el("strong", `Workers keep failing on ${crashing_on.join(", ")}: `),
        crash.cause,
        crash.last_output.length > 0 && el("pre", crash.last_output.join("\n")),
      ),
    halted.length > 0 &&
      notice("bad", el("strong", `The restart has halted on ${halted.join(", ")}: `), "a new worker crashed, so the old ones stay."),
    unserved && notice("bad", el("strong", "It has no worker: "), unserved, "."),
    ...worker_troubles.filter(({ kind }) => kind === "fleet").map(({ text }) => notice("bad", text)),
    saturation && notice("warn", el("strong", "More workers don't help: "), saturation, "."),
    paused && notice("info", el("strong", "Paused"), " until it is resumed."),
    pin &&
      notice(
        "info",
        el("strong", "Pinned"),
        ` ${pin.at_most ? "to at most" : "at"} ${count(pin.workers, "worker")} until ${time(pin.until)}.`,
      ),
    explanation.remedies.map((remedy) => notice("warn", el("strong", "To meet the SLA: "), remedy)),
  ];
}

function figures(workload, savings) {
  const inputs = workload.explanation.inputs ?? {};
  const draining = workload.draining_workers > 0 ? `, ${workload.draining_workers} draining` : "";
  const besides = [
    workload.in_flight != null && `${number(workload.in_flight)} running`,
    inputs.delayed_jobs > 0 && `${number(inputs.delayed_jobs)} not due`,
  ];
  return [
    figure("Oldest wait", wait(workload.oldest_job_age, inputs), `SLA ${duration(workload.sla_target_seconds || null)}`),
    figure("Backlog", number(workload.pending), besides.filter(Boolean).join(", ") || "jobs waiting"),
    figure("Workers", workload.current_workers, `target ${workload.target_workers}${draining}`),
    figure("Jobs done", estimate(workload.throughput_per_minute), "in the last minute"),
    figure(
      "Job time",
      estimate(inputs.job_seconds, duration),
      inputs.job_seconds_measured === false ? "a guess so far" : `boot ${estimate(inputs.boot_seconds, duration)}`,
    ),
    figure("Saved", estimate(savings.worker_hours_saved), "worker-hours"),
  ];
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

function decisions(changes) {
  const change = ({ at, from, to, reason }) =>
    el("li", el("span.muted", time(at)), el("strong", `${from} → ${to}`), el("span", reason));
  return [
    el("h3", "Latest decisions"),
    changes.length ? el("ul.changes", changes.map(change)) : el("small", "No change of target has been seen yet."),
  ];
}

/** The history is null if no workload has the name, or none is selected. */
export function showDetail(name, history, managers) {
  byId("body").hidden = byId("spans").hidden = !history;
  if (!history) {
    fill("title", name ?? "No workload");
    fill("notices", name && notice("plain", "No workload has this name now."));
    return;
  }
  const { workload } = history;
  const members = workload.type === "group" ? ` · ${workload.member_queues.join(", ")}` : "";
  fill("title", el("span", name), slaBadge(workload.sla_state), el("small", `${workload.driver} on ${workload.connection}${members}${workload.fleet ? ` · ${workload.fleet}` : ""}`));
  fill("notices", notices(workload, managers));
  fill("figures", figures(workload, history.savings));
  fill("why", why(workload));
  fill("commands", commands(workload));
  fill("decisions", decisions(history.decisions));
  showCharts(history.curves, workload.sla_target_seconds);
}
