// The record's charts, drawn by uPlot. They share one time axis, and dragging across one zooms.

import { href } from "./address.js";
import { byId, el, fill } from "./dom.js";
import { compact, day, duration, estimate, number, time, timeOfDay } from "./format.js";
import { colour, drawOverlay, overlayText, unobserved } from "./overlay.js";
import { around } from "./range.js";

const HEIGHT = 132;
const WHOLE = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].flatMap((power) => [1, 2, 5].map((n) => n * 10 ** power));
const SECONDS = [0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200, ...WHOLE.map((n) => n * 86400)];

/** A count is a lower bound in a step where jobs may have passed unseen. */
const counted = (value, partial) => (partial && value != null ? "≥" : "") + number(value);

// `of` says what one value is. A dashed line is what the first is measured against.
const CHARTS = [
  { id: "jobs", title: "Jobs picked up", of: "counted in", ticks: WHOLE, lines: [
    { key: "jobs", label: "all", format: counted },
    { key: "late_jobs", label: "late or nearly", tone: "bad", solid: true, format: estimate }] },
  { id: "wait", title: "Oldest wait", of: "peak of", tick: duration, ticks: SECONDS, optional: true, lines: [
    { key: "oldest_job_age", label: "wait", format: duration },
    { key: "sla", label: "SLA", tone: "bad", dashed: true, format: duration }] },
  { id: "workers", title: "Workers", of: "peak of", ticks: WHOLE, optional: true, lines: [
    { key: "current_workers", label: "running" },
    { key: "target_workers", label: "target", tone: "other", dashed: true }] },
  { id: "backlog", title: "Backlog", of: "peak of", ticks: WHOLE, optional: true, lines: [{ key: "pending", label: "jobs" }] },
  { id: "arrivals", title: "Arrivals a second", of: "mean of", lines: [
    { key: "arrival_rate", label: "counted", format: counted },
    { key: "forecast_rate", label: "forecast", tone: "other", dashed: true, format: estimate }] },
  { id: "failures", title: "Failures a minute", of: "mean of", optional: true, lines: [{ key: "failures_per_minute", label: "failed", tone: "bad" }] },
];

let shown = { window: [0, 1], step: 1, partial: [], events: [], gaps: [] };
let drawn;

function series({ label, tone = "line", dashed, solid, format = number }) {
  const text = (value, i) => (format === counted ? counted(value, shown.partial[i]) : format(value));
  return {
    label,
    stroke: () => colour(tone),
    fill: dashed ? undefined : () => colour(tone) + (solid ? "99" : "22"),
    dash: dashed ? [5, 4] : undefined,
    width: solid ? 0 : 1.5,
    // A value holds for its whole step, so even one between two gaps makes a line.
    paths: uPlot.paths.stepped({ align: 1, alignGaps: 1 }),
    points: { show: false },
    // A step's peak is not the present value, so a legend has numbers only under the pointer.
    value: (plot, value, line, hovered) => (hovered == null ? "" : text(value, hovered)),
  };
}

function moment(plot, at) {
  if (at == null) return "";
  const events = overlayText(shown.events, shown.gaps, at, at + shown.step);
  return events ? `${events} · ${time(at * 1000)}` : time(at * 1000);
}

function tickText(at, apart) {
  const date = new Date(at * 1000);
  const clock = timeOfDay(date);
  if (apart >= 86400 || clock === "00:00:00") return day(date);
  return clock.slice(0, apart < 60 ? 8 : 5);
}

function zoom(plot) {
  const { left, width } = plot.select;
  if (width === 0) return;
  const [from, to] = [left, left + width].map((position) => plot.posToVal(position, "x"));
  plot.setSelect({ left: 0, width: 0 }, false);
  location.assign(href(around((from + to) / 2, to - from)));
}

function options(chart) {
  const axis = { stroke: () => colour("muted"), font: "11px system-ui, sans-serif", ticks: { show: false } };
  return {
    width: 300,
    height: HEIGHT,
    padding: [12, 24, 0, 0],
    cursor: {
      y: false,
      drag: { x: true, setScale: false, dist: 6 },
      dataIdx: (plot, line, nearest, at) => (plot.data[0][nearest] > at ? Math.max(0, nearest - 1) : nearest),
      sync: { key: "charts", filters: { pub: (type) => type === "mousemove" } },
    },
    scales: {
      x: { range: () => shown.window },
      y: { range: (plot, least, most) => [0, 1.08 * Math.max(1, most)] },
    },
    hooks: { drawAxes: [(plot) => drawOverlay(plot, shown.events, shown.gaps)], setSelect: [zoom] },
    series: [{ label: "at", value: moment }, ...chart.lines.map(series)],
    axes: [
      { ...axis, size: 24, gap: 8, space: 62, incrs: SECONDS, grid: { show: false }, values: (plot, ticks, index, space, apart) => ticks.map((at) => tickText(at, apart)) },
      {
        ...axis,
        size: 42,
        space: 24,
        ...(chart.ticks && { incrs: chart.ticks }),
        grid: { stroke: () => colour("rule"), width: 1 },
        values: (plot, ticks) => ticks.map((value) => (chart.tick ?? compact)(value)),
      },
    ],
  };
}

function create(chart) {
  const caption = el("figcaption");
  const box = el("figure", caption);
  box.id = `chart-${chart.id}`;
  caption.id = `${box.id}-caption`;
  byId("charts").append(box);
  const plot = new uPlot(options(chart), [[], ...chart.lines.map(() => [])], box);
  new ResizeObserver(() => box.clientWidth && plot.setSize({ width: box.clientWidth, height: HEIGHT })).observe(box);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => plot.redraw());
  return { chart, box, plot };
}

function caption({ title, of, lines }, { step_seconds: step, partial }) {
  const bound = lines[0].format === counted && partial.some(Boolean);
  return [title, el("span.muted", ` ${of} each ${duration(step)}`, bound && "; some pass unseen")];
}

/** The `sla` is in seconds, or null for all workloads together, which have no one SLA or forecast. The window ends at `to`. */
export function showCharts(record, sla, [from, to]) {
  byId("charts").hidden = !record;
  if (!record) return;
  if (!window.uPlot) {
    fill("charts", el("div.notice.warn", "The script that draws the charts has not loaded. Reload the page."));
    return;
  }
  drawn ??= CHARTS.map(create);
  const { curves } = record;
  const start = Date.parse(curves.start) / 1000;
  const step = curves.step_seconds;
  // One more point ends the last step.
  const closed = (values) => [...values, values.at(-1)];
  const times = closed(curves.observed).map((value, i) => start + i * step);
  shown = {
    // A record that has only just begun would be a sliver at the end of a long window.
    window: [Math.max(from, Math.min(start, to - 60)), to],
    step,
    partial: closed(curves.partial),
    events: record.events.filter((event) => event.kind !== "scaled"),
    gaps: unobserved(times, step, curves.observed),
  };
  const values = { ...curves, sla: curves.observed.map(() => sla), ...(sla === null && { forecast_rate: [] }) };
  for (const { chart, box, plot } of drawn) {
    const lines = chart.lines.map(({ key }) => closed(values[key]));
    box.hidden = Boolean(chart.optional) && lines[0].every((value) => value == null);
    fill(`${box.id}-caption`, caption(chart, curves));
    box.querySelectorAll(".u-series").forEach((label, i) => (label.hidden = i > 1 && lines[i - 1].every((value) => value == null)));
    plot.setData([times, ...lines]);
    if (plot.cursor.idx == null) plot.setLegend({ idx: null });
  }
}
