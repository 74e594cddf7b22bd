// A workload's charts, drawn by uPlot.

import { byId, el } from "./dom.js";
import { compact, duration, estimate, number, timeOfDay } from "./format.js";

const HEIGHT = 140;
const FEWEST_STEPS = 12;
const WHOLE = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].flatMap((power) => [1, 2, 5].map((n) => n * 10 ** power));
const SECONDS = [0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21600, 43200, ...WHOLE.map((n) => n * 86400)];

// Each line is [key, label, colour]. A second line is what the first is measured against.
const CHARTS = [
  { id: "wait", title: "Oldest wait", format: duration, tick: duration, ticks: SECONDS, lines: [["oldest_job_age", "wait", "line"], ["sla", "SLA", "bad"]] },
  { id: "workers", title: "Workers", stepped: true, ticks: WHOLE, lines: [["current_workers", "running", "line"], ["target_workers", "target", "other"]] },
  { id: "arrivals", title: "Arrivals a second", format: estimate, lines: [["arrival_rate", "seen", "line"], ["forecast_rate", "forecast", "other"]] },
  { id: "backlog", title: "Backlog", ticks: WHOLE, lines: [["pending", "jobs", "line"]] },
  { id: "failures", title: "Failures a minute", optional: true, ticks: WHOLE, lines: [["failures_per_minute", "jobs", "bad"]] },
];

const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

function series(chart, [, label, tone], i) {
  const format = chart.format ?? number;
  return {
    label,
    stroke: () => colour(tone),
    fill: i === 0 ? () => `${colour(tone)}22` : undefined,
    dash: i === 0 ? undefined : [5, 4],
    width: 1.5,
    paths: chart.stepped ? uPlot.paths.stepped({ align: 1 }) : uPlot.paths.linear(),
    // Only a value with no neighbour needs a dot, since it makes no line.
    points: { show: false, size: 4, filter: (plot, line) => lonely(plot.data[line]) },
    value: (plot, value, line, hovered) => format(hovered == null ? plot.data[line]?.at(-1) : value),
  };
}

function lonely(values) {
  const found = [...values.keys()].filter((i) => values[i] != null && values[i - 1] == null && values[i + 1] == null);
  return found.length ? found : null;
}

/** From the data itself, since uPlot would stretch a single point over years. */
function timeRange({ data: [times], step }) {
  if (times.length === 0) return [0, 1];
  return [Math.min(times[0], times.at(-1) - FEWEST_STEPS * step), times.at(-1)];
}

function options(chart) {
  const axis = { stroke: () => colour("muted"), font: "11px system-ui, sans-serif", ticks: { show: false } };
  const clock = (seconds) => timeOfDay(new Date(seconds * 1000));
  return {
    width: 300,
    height: HEIGHT,
    padding: [8, 28, 0, 0],
    cursor: { y: false, drag: { x: false }, sync: { key: "charts" } },
    scales: {
      x: { range: timeRange },
      y: { range: (plot, least, most) => [0, 1.1 * Math.max(1, most)] },
    },
    series: [
      { label: "at", value: (plot, at) => (at == null ? "" : clock(at)) },
      ...chart.lines.map((line, i) => series(chart, line, i)),
    ],
    axes: [
      {
        ...axis,
        size: 24,
        gap: 8,
        space: 58,
        incrs: SECONDS,
        grid: { show: false },
        values: (plot, ticks, index, space, apart) => ticks.map((at) => clock(at).slice(0, apart < 60 ? 8 : 5)),
      },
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
  const box = el("figure", el("figcaption", chart.title));
  box.id = `chart-${chart.id}`;
  byId("charts").append(box);
  const plot = new uPlot(options(chart), [[], ...chart.lines.map(() => [])], box);
  new ResizeObserver(() => box.clientWidth && plot.setSize({ width: box.clientWidth, height: HEIGHT })).observe(box);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => plot.redraw());
  return { chart, box, plot };
}

let drawn;

export function showCharts(curves, sla) {
  drawn ??= CHARTS.map(create);
  const start = Date.parse(curves.start) / 1000;
  const times = curves.pending.map((value, i) => start + i * curves.step_seconds);
  const values = { ...curves, sla: times.map(() => sla) };
  for (const { chart, box, plot } of drawn) {
    const lines = chart.lines.map(([key]) => values[key]);
    box.hidden = Boolean(chart.optional) && lines[0].every((value) => value == null);
    plot.step = curves.step_seconds;
    plot.setData([times, ...lines]);
    if (plot.cursor.idx == null) plot.setLegend({ idx: null });
  }
}
