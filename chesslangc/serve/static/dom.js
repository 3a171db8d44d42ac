// Strings become text nodes here, so nothing from a .cl file is ever read as HTML.

export const byId = id => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export const span = (className, ...children) => element("span", { className }, ...children);

export function fields(pairs) {
  return pairs.map(([name, value]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, value)));
}

// Leaves unchanged text alone, or a screen reader would say it again.
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

const drawn = new Map();

// Redraws a part only when its data has changed, which keeps its focus and scroll position.
export function redraw(id, data, children) {
  const key = JSON.stringify(data);
  if (drawn.get(id) === key) return;
  drawn.set(id, key);
  byId(id).replaceChildren(...children().filter(Boolean));
}

// If drawing replaces the focused element, the focus goes to its successor, or else to the board.
export function keepingFocus(draw) {
  const focused = document.activeElement;
  draw();
  if (focused === document.body || (focused.isConnected && focused.checkVisibility())) return;
  const successor = byId(focused.id);
  const fallback = document.querySelector('#squares [tabindex="0"]');
  (successor?.checkVisibility() ? successor : fallback)?.focus({ preventScroll: true });
}
