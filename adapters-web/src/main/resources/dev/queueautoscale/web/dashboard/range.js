// Chooses the window of time that the record is shown for.

import { between, href, lasting } from "./address.js";
import { el, fill, link, withAttributes } from "./dom.js";
import { duration, time } from "./format.js";

const SPANS = [
  [300, "5 min", "5 minutes"],
  [3600, "Hour", "hour"],
  [86400, "Day", "24 hours"],
  [604800, "Week", "7 days"],
  [2592000, "30 days", "30 days"],
];
const SHORTEST = 20;
const LONGEST = 366 * 86400;

/** In Unix seconds. */
export const bounds = ({ span, from, to }, now) => (from ? [from, to] : [now - span, now]);

export function windowText({ span, from, to }) {
  return from ? `${time(from * 1000)} to ${time(to * 1000)}` : `Last ${SPANS.find(([seconds]) => seconds === span)?.[2] ?? duration(span)}`;
}

/** A window of about this length and middle. One that reaches the present follows it. */
export function around(middle, length, now = Infinity) {
  const span = Math.round(Math.min(LONGEST, Math.max(SHORTEST, length)));
  return middle + span / 2 >= now - 1 ? lasting(span) : between(middle - span / 2, middle + span / 2);
}

export function showRange(view, now) {
  const [from, to] = bounds(view, now);
  const [middle, length] = [(from + to) / 2, to - from];
  const span = ([seconds, label]) =>
    withAttributes(link(href(lasting(seconds)), label), { "aria-current": !view.from && view.span === seconds });
  const move = (sign, label, change) => withAttributes(link(href(change), sign), { title: label, "aria-label": label });
  fill(
    "range",
    el("div.buttons", SPANS.map(span)),
    el(
      "div.buttons",
      move("‹", "Earlier", around(middle - length / 2, length, now)),
      move("−", "Zoom out", around(middle, 2 * length, now)),
      move("+", "Zoom in", view.from ? around(middle, length / 2) : around(now, length / 2, now)),
      move("›", "Later", around(middle + length / 2, length, now)),
    ),
  );
}
