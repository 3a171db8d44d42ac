// The server's picture, under cells that take the pointer and the keyboard. The server gives each
// square's outline and neighbours, so nothing here assumes a grid.

import { byId, element, redraw, shape, span } from "./dom.js";
import { picture } from "./pictures.js";

const ARROWS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"]; // the order of a square's `arrows`

let squares = new Map();
let cursor = null; // the one cell that Tab stops at

export const squareNamed = name => squares.get(name);
export const cellNamed = name => byId(`square-${name}`);
export const pieceArt = name => byId("picture").querySelector(`.piece[data-square="${name}"]`);

// From one square to another, in the picture's units.
export function offset(from, to) {
  return squares.get(to).centre.map((at, axis) => at - squares.get(from).centre[axis]);
}

export function drawBoard(game) {
  squares = new Map(game.squares.map(square => [square.name, square]));
  document.body.style.setProperty("--aspect", game.size[0] / game.size[1]);
  redraw("picture", game.svg, () => [picture(game.svg)]);
  redraw("squares", [game.rows, game.size, game.squares.map(square => square.outline)], () =>
    game.rows.map(row => element("div", { role: "row" }, ...row.map(name => cell(name, game.size)))));
  moveCursor(squares.has(cursor) ? cursor : game.rows.at(-1)[0]);
  for (const square of game.squares) cellNamed(square.name).ariaLabel = spoken(square);
}

function cell(name, [boardWidth, boardHeight]) {
  const { outline } = squares.get(name);
  const [[left, width], [top, height]] = [0, 1].map(axis => extent(outline.map(point => point[axis])));
  const percent = (part, whole) => `${100 * part / whole}%`;
  const corners = outline.map(([x, y]) => `${percent(x - left, width)} ${percent(y - top, height)}`);
  const made = element(
    "div",
    { id: `square-${name}`, role: "gridcell", tabIndex: -1, onfocus: () => moveCursor(name) },
    shape("svg", { viewBox: [left, top, width, height].join(" ") }, shape("polygon", { points: outline })),
    span("tag"),
  );
  made.dataset.square = name;
  Object.assign(made.style, {
    left: percent(left, boardWidth),
    top: percent(top, boardHeight),
    width: percent(width, boardWidth),
    height: percent(height, boardHeight),
    clipPath: `polygon(${corners})`,
  });
  return made;
}

const extent = values => [Math.min(...values), Math.max(...values) - Math.min(...values)];

function spoken({ name, piece, hole, unseen, marks }) {
  return [name, piece?.title ?? (hole ? "hole" : unseen ? "unseen" : "empty"), ...marks].join(", ");
}

function moveCursor(name) {
  if (cellNamed(cursor)) cellNamed(cursor).tabIndex = -1;
  cursor = name;
  cellNamed(cursor).tabIndex = 0;
}

export function focusSquare(name = cursor) {
  cellNamed(name).focus({ preventScroll: true });
}

// Gives these squares the class, and takes it from all the others.
export function light(className, names) {
  const lit = new Set(names);
  for (const name of squares.keys()) cellNamed(name).classList.toggle(className, lit.has(name));
}

byId("squares").addEventListener("keydown", event => {
  if (!ARROWS.includes(event.key)) return;
  event.preventDefault();
  focusSquare(squares.get(cursor).arrows[ARROWS.indexOf(event.key)]);
});
