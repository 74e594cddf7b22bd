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
  patchChildren(byId(id), el("div", children));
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
  if (shown.cloneNode().isEqualNode(wanted.cloneNode())) patchChildren(shown, wanted);
  else shown.replaceWith(wanted);
}

/** One labelled figure of a list. */
export const figure = (label, value, note) =>
  el("div", el("dt", label), el("dd", el("strong", value), note && el("small", note)));
