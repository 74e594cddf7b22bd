// Polls the manager, and keeps what the reader has chosen to see.

import * as api from "./api.js";
import { showCluster } from "./cluster.js";
import { showDetail } from "./detail.js";
import { byId } from "./dom.js";
import { showList } from "./list.js";
import { showStatus } from "./status.js";

const POLL_MS = 2000;

const linked = () => new URLSearchParams(location.hash.slice(1)).get("name");
const view = { filter: "", page: 1, span: "1h", name: linked() };
let last = null;
let receivedAt = 0;
let latestPoll = 0;
let timer;

const age = () => last && last.age_seconds + (Date.now() - receivedAt) / 1000;

async function poll() {
  clearTimeout(timer);
  // A click starts a new poll, which a slower answer to an older one must not undo.
  const mine = ++latestPoll;
  try {
    const overview = await api.overview(view.filter, view.page);
    const name = view.name ?? overview.listing.rows[0]?.name ?? null;
    const history = name === null ? null : await api.workload(name, view.span);
    if (mine !== latestPoll) return;
    Object.assign(view, { name, page: overview.listing.page });
    last = overview;
    receivedAt = Date.now();
    show(overview, history);
  } catch (failure) {
    if (mine !== latestPoll) return;
    showStatus(last, failure.message, age());
  }
  timer = setTimeout(poll, POLL_MS);
}

function show(overview, history) {
  document.querySelector("main").hidden = false;
  for (const button of byId("spans").children) button.setAttribute("aria-pressed", button.value === view.span);
  showStatus(overview, overview.stale_because, age());
  showList(overview.listing, view.name);
  showDetail(view.name, history, overview.managers);
  showCluster(overview);
}

function choose(change) {
  Object.assign(view, change);
  return poll();
}

byId("filter").addEventListener("input", (event) => choose({ filter: event.target.value, page: 1 }));
byId("previous").addEventListener("click", () => choose({ page: Math.max(1, view.page - 1) }));
byId("next").addEventListener("click", () => choose({ page: view.page + 1 }));
for (const button of byId("spans").children) button.addEventListener("click", () => choose({ span: button.value }));
addEventListener("hashchange", () => choose({ name: linked() }));
byId("rows").addEventListener("click", () => {
  const { top } = byId("detail").getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) byId("detail").scrollIntoView();
});
// Browsers slow the timers of a hidden tab, so what it shows on return may be minutes old.
document.addEventListener("visibilitychange", () => document.hidden || poll());
poll();
