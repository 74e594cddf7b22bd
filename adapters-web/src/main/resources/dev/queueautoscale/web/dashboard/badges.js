// States as words on a colour, so that none depends on colour alone.

import { el } from "./dom.js";

const SLA = {
  breached: ["bad", "late"],
  at_risk: ["warn", "at risk"],
  unknown: ["plain", "unknown"],
  ok: ["good", "on time"],
};

export const badge = (tone, text) => el(`span.badge.${tone}`, text);

export const slaBadge = (state) => badge(...SLA[state]);

export const slaTone = (state) => SLA[state][0];
