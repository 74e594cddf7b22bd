// What happened in the window, as lists. Choosing an event zooms to it.

import { href } from "./address.js";
import { badge } from "./badges.js";
import { el, link } from "./dom.js";
import { duration, time } from "./format.js";
import { around } from "./range.js";

const CONTEXT_SECONDS = 120;

/** The tone and the word of each kind. */
const KINDS = {
  breach: ["bad", "late"],
  crash: ["warn", "crashing"],
  blind: ["plain", "unreadable"],
  pause: ["info", "paused"],
  pin: ["info", "pinned"],
  restart: ["good", "restart"],
  manager: ["plain", "manager"],
};

export const kindOf = (event) => KINDS[event.kind] ?? ["plain", event.kind];

export const timesOf = (event) => [Date.parse(event.start) / 1000, Date.parse(event.end) / 1000];

function when(event, view, now) {
  const [start, end] = timesOf(event);
  const zoomed = around((start + end) / 2, 2 * (end - start) + CONTEXT_SECONDS, now);
  return link(href({ ...zoomed, name: event.workload ?? view.name }), time(event.start));
}

function happening(event, view, now) {
  const [start, end] = timesOf(event);
  const length = (end > start || event.ongoing) && `${event.ongoing ? "for " : ""}${duration(Math.round(end - start))}${event.ongoing ? " so far" : ""}`;
  const whose = view.name === null && event.workload && [el("strong", event.workload), " "];
  return el("li", when(event, view, now), el("span", badge(...kindOf(event))), el("span", whose, length && [el("span.muted", length), " "], event.text));
}

const change = (event, view, now) =>
  el("li", when(event, view, now), el("strong", `${event.from} → ${event.to}`), el("span", event.text));

function list(title, items, none) {
  return el("div", el("h3", title), items.length ? el("ul.changes", items) : el("small", none));
}

export function events({ events, truncated }, view, now) {
  const of = (scaled) => events.filter((event) => (event.kind === "scaled") === scaled);
  return [
    el(
      "div.columns",
      list("Events", of(false).map((event) => happening(event, view, now)), "No breach, crash, pause or restart in this window."),
      view.name !== null && list("Decisions", of(true).map((event) => change(event, view, now)), "No change of target in this window."),
    ),
    truncated && el("small", "Only the latest are listed and marked. Zoom in for earlier ones."),
  ];
}
