// What is on the square that was last pointed at, and the key to zones and marks.

import { squareNamed } from "./board.js";
import { byId, element, fields, redraw, span } from "./dom.js";
import { image } from "./pictures.js";

let game = null;
let pointedAt = null;

export function drawInspector(next) {
  game = next;
  inspect(pointedAt);
  redraw("legend", game.legend, () => game.legend.map(key));
}

function inspect(name) {
  pointedAt = name;
  const square = squareNamed(name);
  const hint = () => [element("p", { className: "quiet" }, "Point at a piece to see its state.")];
  redraw("inspector", [square, game.types], square ? () => described(square) : hint);
}

function described({ name, piece, hole, unseen, marks, zones }) {
  const heading = piece ? `${piece.title} on ${name}` : hole ? `${name} is a hole` : unseen ? `${name} is unseen` : name;
  const facts = [...(piece?.facts ?? []), ...marks, ...zones.map(zone => `in ${zone}`)];
  return [
    piece && image(game.types[piece.type].art[piece.owner]),
    element(
      "div",
      {},
      element("h3", {}, heading),
      element("p", { className: "quiet" }, facts.join(" · ")),
      element("dl", { className: "fields" }, ...fields(piece?.state ?? [])),
    ),
  ];
}

function key({ name, colour, svg }) {
  const swatch = svg ? image(svg) : span("swatch");
  if (colour) swatch.style.color = colour;
  return element("li", {}, swatch, name);
}

for (const type of ["pointerover", "focusin"]) {
  byId("squares").addEventListener(type, ({ target }) => {
    if (target.dataset.square) inspect(target.dataset.square);
  });
}
