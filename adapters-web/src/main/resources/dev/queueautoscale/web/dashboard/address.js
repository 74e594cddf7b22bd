// What the reader has chosen to see. It is kept in the address and nowhere else, so that Back, a
// reload and a link all give the same view.

const USUAL = { name: null, queue: null, filter: "", page: 1, span: 3600, from: null, to: null };
const LATEST_SECOND = 2 ** 33;

function whole(text) {
  const value = Number(text);
  return Number.isInteger(value) && value > 0 && value < LATEST_SECOND ? value : null;
}

/** The window is `from` to `to` in Unix seconds, or else the last `span` seconds. */
export function view() {
  const given = new URLSearchParams(location.hash.slice(1));
  const [from, to] = [whole(given.get("from")), whole(given.get("to"))];
  return {
    name: given.get("name") || null,
    queue: given.get("queue") || null,
    filter: given.get("filter") ?? "",
    page: Math.min(whole(given.get("page")) ?? 1, 1e6),
    span: whole(given.get("span")) ?? USUAL.span,
    ...(from && to > from ? { from, to } : { from: null, to: null }),
  };
}

/** The address of this view with some things changed. */
export function href(change) {
  const chosen = Object.entries({ ...view(), ...change }).filter(([key, value]) => value !== USUAL[key]);
  // A bare "#" would scroll to the top.
  return `#${new URLSearchParams(chosen.length ? chosen : { span: USUAL.span })}`;
}

export const lasting = (span) => ({ span, from: null, to: null });

export const between = (from, to) => ({ from: Math.max(1, Math.floor(from)), to: Math.ceil(to), span: USUAL.span });
