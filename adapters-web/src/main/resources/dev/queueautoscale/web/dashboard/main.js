// Polls the manager for what the address asks to see.

import { href, view } from "./address.js";
import * as api from "./api.js";
import { showCluster } from "./cluster.js";
import { showDetail } from "./detail.js";
import { byId } from "./dom.js";
import { showList } from "./list.js";
import { showRange } from "./range.js";
import { showStatus } from "./status.js";

const POLL_MS = 2000;
const SLOWEST_RECORD_MS = 30000;

let last = null;
let publishedAt = 0;
let past = {};
let latestPoll = 0;
let timer;
// Set until the workload that a link or a click has asked for is on the screen.
let reveal = view().name !== null;

function receive(overview) {
  const stated = Date.now() - overview.age_seconds * 1000;
  // A cache that repeats an answer repeats its age too.
  publishedAt = overview.generated_at === last?.generated_at ? Math.min(publishedAt, stated) : stated;
  last = overview;
}

function showFreshness(trouble) {
  const age = (Date.now() - publishedAt) / 1000;
  const overdue = last && age > last.patience_seconds + POLL_MS / 1000 && "no newer figures have arrived";
  showStatus(last, trouble || overdue, age);
}

/** A record with long steps changes slowly, and its failure leaves the rest of the page live. */
async function recordOf(name, chosen, rows) {
  const key = JSON.stringify([name, chosen, rows.map((row) => row.name).sort()]);
  const lifetime = Math.min(SLOWEST_RECORD_MS, 250 * (past.record?.curves.step_seconds ?? 0));
  if (key === past.key && Date.now() - past.at < lifetime) return past;
  try {
    const [record, { shares }] = await Promise.all([api.record(name, chosen), api.shares(chosen)]);
    return { key, at: Date.now(), record, shares };
  } catch (failure) {
    return { trouble: failure.message, shares: [] };
  }
}

async function poll() {
  clearTimeout(timer);
  // A click starts a new poll, which a slower answer to an older one must not undo.
  const mine = ++latestPoll;
  const chosen = view();
  try {
    const overview = await api.overview(chosen);
    const name = chosen.name ?? overview.only_workload;
    const [live, history] = await Promise.all([name === null ? null : api.workload(name), recordOf(name, chosen, overview.listing.rows)]);
    if (mine !== latestPoll) return;
    past = history;
    receive(overview);
    show(overview, { ...chosen, name }, live);
  } catch (failure) {
    if (mine !== latestPoll) return;
    showFreshness(failure.message || "the manager gives no reason");
  }
  timer = setTimeout(poll, POLL_MS);
}

function show(overview, chosen, live) {
  const now = Date.parse(overview.generated_at) / 1000;
  document.querySelector("main").hidden = false;
  showFreshness(overview.stale_because);
  showRange(chosen, now);
  showList(overview.listing, past.shares, chosen);
  showDetail(chosen, overview, live, past);
  showCluster(overview);
  const { top } = byId("detail").getBoundingClientRect();
  if (reveal && (top < 0 || top > innerHeight / 3)) byId("detail").scrollIntoView();
  reveal = false;
}

function followAddress() {
  if (byId("filter").value !== view().filter) byId("filter").value = view().filter;
  poll();
}

byId("unloaded").remove();
// Typing replaces the address, so that Back doesn't go letter by letter.
byId("filter").addEventListener("input", (event) => location.replace(href({ filter: event.target.value, page: 1 })));
byId("rows").addEventListener("click", (event) => {
  reveal = Boolean(event.target.closest("a"));
  if (reveal) poll();
});
addEventListener("hashchange", followAddress);
// Browsers slow the timers of a hidden tab, so what it shows on return may be minutes old.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  if (last && !document.body.classList.contains("stale")) showFreshness();
  poll();
});
followAddress();
