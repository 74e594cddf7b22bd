// Reads the manager's endpoints. Whatever else answers, as a proxy may, is a failure with a cause.

const PATIENCE_MS = 5000;
const POINTS = 180;
const MOST_EVENTS = 200;

/** A failure in words, with the HTTP status if it was the manager that answered. */
class Failure extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** The answer must be JSON that has the `expected` field. */
async function get(path, parameters, expected) {
  // Not the page's own URL as the base: fetch refuses one that holds a password.
  const url = new URL(path, location.origin + location.pathname);
  url.search = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value != null));
  let response, text;
  try {
    response = await fetch(url, { redirect: "manual", signal: AbortSignal.timeout(PATIENCE_MS) });
    text = await response.text();
  } catch {
    throw new Failure("the manager doesn't answer");
  }
  if (response.status === 401) throw new Failure("the password is refused; reload to sign in");
  if (response.status >= 400 && response.headers.has("Queue-Autoscale")) throw new Failure(text.trim(), response.status);
  if (response.status >= 400) throw new Failure(`a proxy answers ${response.status} in place of the manager`);
  const value = parsed(text);
  if (value?.[expected] === undefined) throw new Failure("a proxy answers with another page; reload, in case it wants you to sign in");
  return value;
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function nullIfUnknown(failure) {
  if (failure.status !== 404) throw failure;
  return null;
}

const during = ({ span, from, to }) => (from ? { from, to } : { since: span });

export const overview = (view) => get("api/dashboard", { filter: view.filter, page: view.page }, "listing");

/** The share on time of each workload in the list. */
export const shares = (view) => get("api/dashboard/shares", { filter: view.filter, page: view.page, ...during(view) }, "shares");

/** Null if there is no such workload now. */
export const workload = (name) => get("api/dashboard/workload", { name }, "workload").catch(nullIfUnknown);

/** The record of a workload, or of all of them if the name is null. Null if there is none. */
export async function record(name, view) {
  const asked = { name, ...during(view) };
  const parts = Promise.all([
    get("api/history/totals", asked, "figures"),
    get("api/history/curves", { ...asked, name: name ?? "", queue: name && view.queue, points: POINTS }, "step_seconds"),
    get("api/history/events", { ...asked, limit: MOST_EVENTS }, "events"),
  ]);
  return parts.then(([totals, curves, events]) => ({ totals, curves, ...events }), nullIfUnknown);
}
