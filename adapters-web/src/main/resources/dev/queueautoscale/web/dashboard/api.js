// Reads the manager's endpoints.

const PATIENCE_MS = 5000;

/** A failure in words, with the HTTP status if there was an answer. */
class Failure extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

async function get(path, parameters) {
  // Not the page's own URL as the base: fetch refuses one that holds a password.
  const url = new URL(path, location.origin + location.pathname);
  url.search = new URLSearchParams(parameters);
  let response, text;
  try {
    response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) });
    text = await response.text();
  } catch {
    throw new Failure("the manager doesn't answer");
  }
  if (response.ok) return JSON.parse(text);
  const ours = response.headers.get("Content-Type")?.startsWith("text/plain");
  throw new Failure(ours ? text.trim() : `a proxy answers ${response.status}`, response.status);
}

export const overview = (filter, page) => get("api/dashboard", { filter, page });

/** Null if there is no such workload. */
export async function workload(name, span) {
  try {
    return await get("api/dashboard/workload", { name, span });
  } catch (failure) {
    if (failure.status === 404) return null;
    throw failure;
  }
}
