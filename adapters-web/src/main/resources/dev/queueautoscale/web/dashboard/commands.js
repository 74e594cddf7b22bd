// The commands that override a workload. The page only shows them, since HTTP only reads.

import { el } from "./dom.js";

const quote = (word) => (/^\w[\w.:/-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function command(purpose, verb, operands, options = []) {
  // Without "--", a name that starts with a dash would be read as an option.
  const quoted = operands.map((operand) => quote(String(operand)));
  const words = operands[0].startsWith("-") ? [...options, "--", ...quoted] : [...quoted, ...options];
  const line = el("code", "queue-autoscale", [verb, ...words].map((word) => [" ", el("span", word)]));
  return el("div.command", el("small", purpose), line);
}

export function commands({ name, worker_max: max, target_workers: target, paused, pin }) {
  const ceiling = Math.max(1, Math.floor(target / 2));
  return [
    el("h3", "Override it"),
    command(`Hold it at ${max}, or at any number up to that`, "pin", [name, max], ["--for", "30m"]),
    command(`Let it scale, but only up to ${ceiling}`, "pin", [name, ceiling], ["--at-most", "--for", "30m"]),
    !paused && command("Finish the running jobs, and take no more", "pause", [name]),
    command(paused || pin ? "Go back to scaling" : "Undo any of these", "resume", [name]),
  ];
}
