// Numbers and times in words. What is unknown is a dash, never zero.

const UNKNOWN = "–";
const rounding = (roundingMode) => ({
  plain: new Intl.NumberFormat("en", { maximumFractionDigits: 0, roundingMode }),
  small: new Intl.NumberFormat("en", { maximumSignificantDigits: 2, roundingMode }),
});
const NEAREST = rounding("halfExpand");
// A bound is rounded outwards, so that it still holds.
const OUTWARDS = { at_least: rounding("floor"), at_most: rounding("ceil") };
const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export function number(value, precision) {
  if (value == null) return UNKNOWN;
  const { plain, small } = OUTWARDS[precision] ?? NEAREST;
  return value < 10 ? small.format(Math.round(value * 100) / 100) : plain.format(value);
}

export const compact = (value) => (value == null ? UNKNOWN : short.format(value));

export const estimate = (value, format = number) => (value == null ? UNKNOWN : `~${format(value)}`);

const SIGNS = { exact: "", at_least: "≥", at_most: "≤", estimate: "~" };

/** A figure of the record, with the sign of its precision. */
export const marked = (figure, format = number) => (figure?.value == null ? UNKNOWN : SIGNS[figure.precision] + format(figure.value, figure.precision));

/** Rounded down, so that one late job never reads as 100%. */
export const share = (figure) => marked(figure, (value) => `${Math.floor(value * 10 + 1e-6) / 10}%`);

export const percent = (value) => (value == null ? UNKNOWN : `${Math.round(value)}%`);

export const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

export function duration(seconds, precision) {
  if (seconds == null) return UNKNOWN;
  if (seconds < 180) return `${number(seconds, precision)}s`;
  if (seconds < 7200) return `${number(seconds / 60, precision)}m`;
  return seconds < 172800 ? `${number(seconds / 3600, precision)}h` : `${number(seconds / 86400, precision)}d`;
}

export const wait = (seconds, age) =>
  (!seconds ? "" : age.age_is_estimate ? "~" : age.age_is_lower_bound ? "≥" : "") + duration(seconds);

export const timeOfDay = (date) => date.toLocaleTimeString("en-GB");

export const day = (date) => date.toLocaleDateString("en-GB", { day: "numeric", month: "short" });

/** With the date, unless it is today. */
export function time(instant) {
  const date = new Date(instant);
  if (date.toDateString() === new Date().toDateString()) return timeOfDay(date);
  return `${day(date)} ${timeOfDay(date)}`;
}
