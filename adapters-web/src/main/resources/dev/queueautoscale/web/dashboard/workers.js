// Each of a workload's workers, and what it is doing.

import { badge } from "./badges.js";
import { cell, el, table } from "./dom.js";
import { count, duration, number } from "./format.js";

const TONES = { busy: "good", idle: "plain", booting: "info", draining: "warn", unknown: "plain" };

export function workers({ workers, worker_states: states }, now) {
  if (workers.length === 0) return null;
  const since = (instant) => duration(Math.max(0, Math.round(now - Date.parse(instant) / 1000)));
  const total = Object.values(states).reduce((sum, each) => sum + each);
  const row = (worker) =>
    el(
      "tr",
      el("td", `${worker.host} `, el("span.muted", `pid ${worker.pid}`)),
      cell("State", badge(TONES[worker.state], worker.state)),
      cell("For", since(worker.job_since ?? worker.since)),
      cell("Age", since(worker.started_at)),
      cell("Memory", worker.memory_mb == null ? number(null) : `${number(worker.memory_mb)} MB`),
    );
  return [
    el("div.section", el("h3", count(total, "worker")), el("span.muted", Object.entries(states).map(([state, n]) => `${n} ${state}`).join(", "))),
    el("div.scroll", table(["Process", "State", "For", "Age", "Memory"], workers.map(row))),
    total > workers.length && el("small", `These are the first ${workers.length}; the command "workers" lists all.`),
    states.unknown && el("small", "Unknown: neither the worker nor its store shows whether it has a job."),
  ];
}
