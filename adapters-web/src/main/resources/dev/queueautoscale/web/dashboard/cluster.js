// The hosts, their capacity and the host signal.

import { badge } from "./badges.js";
import { byId, el, figure, fill, withAttributes } from "./dom.js";
import { count, duration, number, percent, time } from "./format.js";

const SILENT_SECONDS = 5;
const LIMITERS = { cpu: "CPU-bound", memory: "memory-bound", max_workers: "max_workers" };
const SIGNALS = { scale_up: "Add hosts", scale_down: "Remove hosts", hold: "Hold" };

// The demo's host reports room that no machine has.
const UNLIMITED = 100000;
const room = (workers) => (workers >= UNLIMITED ? "no limit" : number(workers));

const name = ({ manager_id: id, host }) => el("strong", id.includes(host) ? id : `${id} on ${host}`);

function present(manager, now) {
  const { total_workers: workers, max_workers: most, draining_workers: draining } = manager;
  const silence = (Date.parse(now) - Date.parse(manager.last_seen_at)) / 1000;
  const limiter = most < UNLIMITED && LIMITERS[manager.capacity_limiter];
  const facts = [
    limiter ? `${workers} of ${count(most, "worker")} (${limiter})` : count(workers, "worker"),
    draining > 0 && `${draining} draining`,
    manager.cpu_percent != null && `CPU ${percent(manager.cpu_percent)}`,
    manager.memory_percent != null && `memory ${percent(manager.memory_percent)}`,
  ];
  return el(
    "li",
    name(manager),
    manager.is_leader && badge("info", "leader"),
    ...manager.labels.map((label) => badge("plain", label)),
    silence >= SILENT_SECONDS && badge("warn", `silent for ${duration(Math.round(silence))}`),
    manager.leaving && badge("plain", "leaving"),
    manager.config_differs && badge("warn", "config differs"),
    manager.restart_rolling > 0 && badge("info", `restarting ${count(manager.restart_rolling, "workload")}`),
    manager.restart_halted.length > 0 && badge("bad", `restart halted in ${count(manager.restart_halted.length, "workload")}`),
    limiter && withAttributes(el("progress"), { value: workers, max: Math.max(1, most), "aria-label": "Capacity in use" }),
    el("small", facts.filter(Boolean).join(" · ")),
  );
}

const gone = (manager) =>
  el(
    "li",
    name(manager),
    manager.lost ? badge("bad", "lost") : badge("plain", "left"),
    el("small", `last seen at ${time(manager.last_seen_at)}`),
  );

export function showCluster(overview) {
  const { scale_signal: signal, departures } = overview;
  // A dry run's host, its load and its workers are imagined.
  byId("cluster").hidden = overview.dry_run;
  fill(
    "cluster",
    el("h2", "Hosts"),
    overview.taking_turns && el("div.notice.warn", "The minimums and a worker for each workload with jobs don't fit, so they take turns."),
    el(
      "ul.hosts",
      departures.filter((each) => each.lost).map(gone),
      overview.managers.map((each) => present(each, overview.generated_at)),
      departures.filter((each) => !each.lost).map(gone),
    ),
    el(
      "dl.figures",
      figure("Workers", number(overview.total_workers), `${number(overview.required_workers)} wanted`),
      figure("Capacity", room(overview.total_worker_capacity), `on ${count(signal.current_hosts, "host")}`),
      figure("Host signal", SIGNALS[signal.action], `${count(signal.recommended_hosts, "host")} advised; ${signal.reason}`),
    ),
  );
}
