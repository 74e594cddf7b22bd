
// Draws each figure of a report from its data-chart attribute, which holds a ReportPage.Chart.
// The colours suit a light and a dark page alike.

const HEIGHT = 140;
const STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800];
const AXIS = { stroke: "#7d8796", font: "11px system-ui, sans-serif", ticks: { show: false } };

const rounded = (value) => Number(value.toFixed(2));

/** In the largest unit that `scale` is at least one of. */
function elapsed(seconds, scale) {
  const [size, unit] = scale >= 3600 ? [3600, "h"] : scale >= 60 ? [60, "min"] : [1, "s"];
  return `${rounded(seconds / size)} ${unit}`;
}

function draw(figure) {
  const { seconds, values, against, top, mark } = JSON.parse(figure.dataset.chart);
  const data = [seconds, values];
  const series = [
    { value: (plot, at) => (at == null ? "" : elapsed(at, at)) },
    { stroke: "#3b82e6", fill: "#3b82e622", width: 1.5, value: (plot, value) => (value == null ? "" : rounded(value)) },
  ];
  if (against.length > 0) {
    data.push(against);
    series.push({ ...series[1], stroke: "#c77b1a", fill: undefined, dash: [5, 4] });
  }
  if (mark != null) {
    data.push(seconds.map(() => mark));
    series.push({ stroke: "#e5484d", dash: [5, 4], points: { show: false }, value: () => "" });
  }
  const options = {
    width: figure.clientWidth,
    height: HEIGHT,
    padding: [8, 24, 0, 0],
    cursor: { y: false, sync: { key: "report" } },
    scales: { x: { time: false }, y: { range: [0, Math.max(1, top)] } },
    series,
    axes: [
      { ...AXIS, size: 24, space: 64, incrs: STEPS, grid: { show: false }, values: (plot, ticks, axis, space, step) => ticks.map((at) => elapsed(at, step)) },
      { ...AXIS, size: 46, space: 24, grid: { stroke: "#8883", width: 1 } },
    ],
  };
  const plot = new uPlot(options, data, figure);
  new ResizeObserver(() => plot.setSize({ width: figure.clientWidth, height: HEIGHT })).observe(figure);
}

document.querySelectorAll("[data-chart]").forEach(draw);
