// Draws each figure that has a data-timeline attribute, which holds a Timeline.
function drawTimeline(figure) {
  const { start, step_seconds: step, zone, lines, mark, unobserved } = JSON.parse(figure.dataset.timeline);
  const times = lines[0].values.map((value, i) => start + i * step);
  const data = [times, ...lines.map((line) => line.values)];
  const clock = new Intl.DateTimeFormat("sv", { timeZone: zone, dateStyle: "short", timeStyle: "medium" });
  const series = [
    { value: (plot, at) => (at == null ? "" : clock.format(at * 1000)) },
    ...lines.map(({ label, trouble }) => ({
      stroke: trouble ? "#e5484d" : "#3b82e6",
      fill: trouble ? "#e5484d44" : "#3b82e622",
      width: 1.5,
      paths: uPlot.paths.stepped({ align: 1 }),
      points: { show: false },
      value: (plot, value) => (value == null ? "" : `${rounded(value)} ${label}`),
    })),
  ];
  if (mark != null) {
    data.push(times.map(() => mark));
    series.push({ stroke: "#e5484d", dash: [5, 4], points: { show: false }, value: () => "" });
  }
  const shade = ({ ctx, bbox, valToPos }) => {
    ctx.fillStyle = "#8884";
    for (const i of unobserved) {
      const left = Math.round(valToPos(times[i], "x", true));
      const right = Math.min(bbox.left + bbox.width, Math.round(valToPos(times[i] + step, "x", true)));
      ctx.fillRect(left, bbox.top, right - left, bbox.height);
    }
  };
  const label = (at, every) => clock.format(at * 1000).slice(...(every >= 86400 ? [5, 10] : [11, every >= 60 ? 16 : 19]));
  const options = {
    width: figure.clientWidth,
    height: HEIGHT,
    padding: [8, 24, 0, 0],
    cursor: { y: false, sync: { key: "timeline" } },
    tzDate: (at) => uPlot.tzDate(new Date(at * 1000), zone),
    scales: { y: { range: (plot, least, most) => [0, Math.max(1, most ?? 0) * 1.05] } },
    series,
    hooks: { drawClear: [shade] },
    axes: [
      { ...AXIS, size: 24, space: 64, grid: { show: false }, values: (plot, ticks, axis, space, every) => ticks.map((at) => label(at, every)) },
      { ...AXIS, size: 46, space: 24, grid: { stroke: "#8883", width: 1 } },
    ],
  };
  const plot = new uPlot(options, data, figure);
  new ResizeObserver(() => plot.setSize({ width: figure.clientWidth, height: HEIGHT })).observe(figure);
}

document.querySelectorAll("[data-timeline]").forEach(drawTimeline);
