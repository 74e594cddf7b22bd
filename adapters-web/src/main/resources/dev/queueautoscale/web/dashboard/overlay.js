// Draws events and unobserved time on a chart's time axis.

import { kindOf, timesOf } from "./events.js";

const LANE = 4;
const SLOW_TICK_SECONDS = 3;

export const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

const toneOf = (event) => colour(kindOf(event)[0].replace("plain", "muted"));

/** Runs of steps that nobody watched throughout, as [from, to]. */
export function unobserved(times, step, observed) {
  const runs = [];
  // The first and the last step may reach beyond the record.
  observed.forEach((share, i) => {
    if (share > 0 && ((1 - share) * step < SLOW_TICK_SECONDS || i === 0 || i === observed.length - 1)) return;
    if (runs.at(-1)?.[1] === times[i]) runs.at(-1)[1] += step;
    else runs.push([times[i], times[i] + step]);
  });
  return runs;
}

export function drawOverlay(plot, events, gaps) {
  const { ctx, bbox } = plot;
  const px = devicePixelRatio;
  const across = ([from, to], style, top, height) => {
    const [left, right] = [from, to].map((at) => plot.valToPos(at, "x", true));
    ctx.fillStyle = style;
    ctx.fillRect(left, top, Math.max(px, right - left), height);
  };
  ctx.save();
  ctx.beginPath();
  ctx.rect(bbox.left, 0, bbox.width, bbox.top + bbox.height);
  ctx.clip();
  gaps.forEach((gap) => across(gap, `${colour("muted")}30`, bbox.top, bbox.height));
  for (const event of events) {
    const [from, to] = timesOf(event);
    const lasts = to > from;
    // A breach has a lane of its own, since it overlaps whatever caused it.
    const lane = bbox.top - (event.kind === "breach" ? 1 : 2) * (LANE + 1) * px;
    if (event.kind === "breach") across([from, to], `${toneOf(event)}14`, bbox.top, bbox.height);
    if (lasts) across([from, to], toneOf(event), lane, LANE * px);
    else across([from, to], `${toneOf(event)}aa`, lane, bbox.top + bbox.height - lane);
  }
  ctx.restore();
}

/** What the overlay shows between two moments, in words. */
export function overlayText(events, gaps, from, to) {
  const overlaps = ([start, end]) => start < to && end >= from;
  const words = events.filter((event) => overlaps(timesOf(event))).map((event) => kindOf(event)[1]);
  return [...new Set(words), gaps.some(([start, end]) => overlaps([start, end - 1])) && "not observed"].filter(Boolean).join(", ");
}
