// Builds and updates elements. Strings only ever become text nodes.

export const byId = (id) => document.getElementById(id);

/** Makes an element from "tag.class". False, null and empty children are left out. */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export function withAttributes(element, attributes) {
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  return element;
}

/** Sets an element's content by changing only what differs, so focus and selection outlive a poll. */
export function fill(id, ...children) {
  const box = byId(id);
  const focused = box.contains(document.activeElement) && document.activeElement.textContent;
  patchChildren(box, el("div", children));
  // Rows change places, and the focus goes with the one that had it.
  if (focused && document.activeElement.textContent !== focused) {
    [...box.querySelectorAll("a")].find((each) => each.textContent === focused)?.focus({ preventScroll: true });
  }
}

function patchChildren(shown, wanted) {
  const children = [...wanted.childNodes];
  children.forEach((child, i) => {
    if (shown.childNodes[i]) patch(shown.childNodes[i], child);
    else shown.append(child);
  });
  while (shown.childNodes.length > children.length) shown.lastChild.remove();
}

function patch(shown, wanted) {
  if (shown.isEqualNode(wanted)) return;
  if (shown.nodeName !== wanted.nodeName || !shown.tagName) return shown.replaceWith(wanted);
  shown.getAttributeNames().forEach((name) => wanted.hasAttribute(name) || shown.removeAttribute(name));
  wanted.getAttributeNames().forEach((name) => shown.setAttribute(name, wanted.getAttribute(name)));
  patchChildren(shown, wanted);
}

/** One labelled figure of a list. */
export const figure = (label, value, note) =>
  el("div", el("dt", label), el("dd", el("strong", value), note && el("small", note)));

export const link = (href, text) => withAttributes(el("a", text), { href });

export const table = (heads, rows) => el("table.rows", el("thead", el("tr", heads.map((head) => el("th", head)))), el("tbody", rows));

/** A cell that names its column itself where the table is too narrow for a header. */
export const cell = (column, ...content) => withAttributes(el("td", content), { "data-column": column });
