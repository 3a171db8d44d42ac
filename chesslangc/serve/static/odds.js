// What a move would do, shown while the player points at it: its victims, and its exact chances.

import { light } from "./board.js";
import { byId, element, span } from "./dom.js";
import { chancesOf } from "./server.js";

const MOST_TAGS = 12;
const MARGIN = 8;

let offers = new Map(); // from a lit square or a button to its move
const known = new WeakMap();
let pointedAt = null;

function chances(move) {
  if (!known.has(move)) known.set(move, chancesOf(move.uci));
  return known.get(move);
}

// A finger cannot point, so each attack also wears its chance of landing.
export function offerOdds(pairs) {
  const tagOf = control => control.querySelector(".tag");
  for (const control of offers.keys()) tagOf(control)?.replaceChildren();
  offers = new Map(pairs.filter(([control]) => control));
  const attacks = [...offers].filter(([control, move]) => tagOf(control) && move.victims);
  attacks.slice(0, MOST_TAGS).forEach(async ([control, move]) => {
    const found = await chances(move);
    if (offers.get(control) === move) tagOf(control).textContent = found?.toHit ?? "";
  });
  point(pointedAt);
}

async function point(control) {
  const move = offers.get(pointedAt = control);
  byId("odds").hidden = true;
  light("victim", move?.victims ?? []);
  const found = move && await chances(move);
  if (!found || pointedAt !== control || offers.get(control) !== move) return;
  light("victim", [...move.victims ?? [], ...found.casualties ?? []]);
  if (!found.results.length) return;
  byId("odds").replaceChildren(...found.results.map(result));
  byId("odds").hidden = false;
  placeBeside(control.getBoundingClientRect(), byId("odds"));
}

function result({ text, percent, fraction, share }) {
  const row = element("li", {}, span("text", text), span("percent", percent), span("fraction", fraction));
  row.style.setProperty("--share", share);
  return row;
}

function placeBeside(box, tip) {
  const [width, height] = [tip.offsetWidth, tip.offsetHeight];
  const left = Math.min(box.left + (box.width - width) / 2, innerWidth - width - MARGIN);
  const top = box.top > height + 2 * MARGIN ? box.top - height - MARGIN : box.bottom + MARGIN;
  Object.assign(tip.style, { left: `${Math.max(left, MARGIN)}px`, top: `${top}px` });
}

for (const type of ["pointerover", "focusin"]) {
  addEventListener(type, ({ target }) => {
    const control = target.closest("[role=gridcell], button");
    if (control !== pointedAt) point(control);
  });
}
