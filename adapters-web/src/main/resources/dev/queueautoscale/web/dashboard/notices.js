// What is wrong with a workload, or out of the ordinary.

import { el } from "./dom.js";
import { count, time } from "./format.js";

export const notice = (tone, ...content) => el(`div.notice.${tone}`, content);

export function warnings({ name, source_error, crash, crashing_on, paused, pin, saturation, unserved, worker_troubles, notices, explanation }, managers) {
  const halted = managers.filter((each) => each.restart_halted.includes(name)).map((each) => each.manager_id);
  return [
    source_error && notice("warn", el("strong", "It can't be read, so its workers are held: "), source_error),
    crash &&
      notice(
        "bad",
        el("strong", `Workers keep failing on ${crashing_on.join(", ")}: `),
        crash.cause,
        crash.last_output.length > 0 && el("pre", crash.last_output.join("\n")),
      ),
    halted.length > 0 &&
      notice("bad", el("strong", `The restart has halted on ${halted.join(", ")}: `), "a new worker crashed, so the old ones stay."),
    unserved && notice("bad", el("strong", "It has no worker: "), unserved, "."),
    worker_troubles.filter(({ kind }) => kind !== "restart_halted").map(({ text }) => notice("bad", text)),
    notices.map((text) => notice("warn", text)),
    saturation && notice("warn", el("strong", "More workers don't help: "), saturation, "."),
    paused && notice("info", el("strong", "Paused"), " until it is resumed."),
    pin &&
      notice(
        "info",
        el("strong", "Pinned"),
        ` ${pin.at_most ? "to at most" : "at"} ${count(pin.workers, "worker")} until ${time(pin.until)}.`,
      ),
    explanation.remedies.map((remedy) => notice("warn", el("strong", "To meet the SLA: "), remedy)),
  ];
}
