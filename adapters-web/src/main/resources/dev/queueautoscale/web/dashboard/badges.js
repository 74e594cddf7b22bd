// States as words on a colour, so that none depends on colour alone.

import { el } from "./dom.js";
import { share } from "./format.js";

const SLA = {
  breached: ["bad", "late"],
  at_risk: ["warn", "at risk"],
  unknown: ["plain", "unknown"],
  ok: ["good", "on time"],
};

const VERDICTS = {
  met: ["good", "SLA met"],
  met_while_observed: ["warn", "SLA met while observed"],
  missed: ["bad", "SLA missed"],
  unproven: ["warn", "SLA unproven"],
  no_jobs: ["plain", "no jobs"],
};

export const badge = (tone, text) => el(`span.badge.${tone}`, text);

export const slaBadge = (state) => badge(...SLA[state]);

export const slaTone = (state) => SLA[state][0];

export const verdictBadge = (verdict) => badge(...VERDICTS[verdict]);

/** The share of jobs on time, in the colour of its verdict if it has one. */
export function onTime(figure, verdict) {
  if (!verdict || figure.value == null) return share(figure);
  const [tone, text] = VERDICTS[verdict];
  return Object.assign(el(`span.toned.${tone}`, share(figure)), { title: text });
}
