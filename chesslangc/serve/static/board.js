// The server's picture, under a grid of cells that take the pointer and the keyboard.

import { byId, element, redraw } from "./dom.js";

const SQUARE = 45; // in the picture's units
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let game = null;
let cells = new Map();
let cursor = null; // the one cell that Tab stops at

export const squareNamed = name => game.squares.find(square => square.name === name);
export const pieceArt = name => byId("picture").querySelector(`.piece[data-square="${name}"]`);

export function drawBoard(next, { slide }) {
  const isNextMove = game && next.log.length === game.log.length + 1;
  game = next;
  document.body.style.setProperty("--files", game.width);
  document.body.style.setProperty("--ranks", game.height);
  redraw("picture", game.svg, () => [
    new DOMParser().parseFromString(game.svg, "image/svg+xml").documentElement,
  ]);
  redraw("squares", game.squares.map(square => square.name), rows);
  for (const square of game.squares) cells.get(square.name).ariaLabel = spoken(square);
  if (slide && isNextMove) slideIn(game.log.at(-1));
}

function rows() {
  const all = game.squares.map(({ name }) => {
    const cell = element("div", { role: "gridcell", tabIndex: -1 });
    cell.dataset.square = name;
    cell.addEventListener("focus", () => moveCursor(name));
    return cell;
  });
  cells = new Map(all.map(cell => [cell.dataset.square, cell]));
  moveCursor(cells.has(cursor) ? cursor : all.at(-game.width).dataset.square);
  return Array.from({ length: game.height }, (_, row) =>
    element("div", { role: "row" }, ...all.slice(row * game.width, (row + 1) * game.width)));
}

function spoken({ name, piece, hole, marks }) {
  const occupant = piece ? `${piece.owner} ${piece.type}` : hole ? "hole" : "empty";
  return [name, occupant, ...marks].join(", ");
}

function moveCursor(name) {
  if (cells.has(cursor)) cells.get(cursor).tabIndex = -1;
  cursor = name;
  cells.get(cursor).tabIndex = 0;
}

export function focusSquare(name = cursor) {
  cells.get(name).focus({ preventScroll: true });
}

export function placeOf(name) {
  const index = game.squares.findIndex(square => square.name === name);
  return [index % game.width, Math.floor(index / game.width)];
}

function slideIn({ from, to }) {
  if (!from || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const [[fromX, fromY], [toX, toY]] = [placeOf(from), placeOf(to)];
  const start = `${(fromX - toX) * SQUARE}px ${(fromY - toY) * SQUARE}px`;
  pieceArt(to)?.animate({ translate: [start, "0 0"] }, { duration: 160, easing: "ease-out" });
}

export function light({ selected, movable, targets }) {
  for (const { name, piece } of game.squares) {
    const cell = cells.get(name);
    cell.ariaSelected = name === selected;
    cell.ariaDescription = targets.has(name) ? "legal move" : null;
    cell.classList.toggle("movable", movable.has(name));
    cell.classList.toggle("target", targets.has(name));
    cell.classList.toggle("occupied", Boolean(piece));
  }
}

byId("squares").addEventListener("keydown", event => {
  if (!(event.key in ARROWS)) return;
  event.preventDefault();
  const [x, y] = placeOf(cursor).map((at, axis) => at + ARROWS[event.key][axis]);
  if (x >= 0 && x < game.width && y >= 0 && y < game.height) {
    focusSquare(game.squares[y * game.width + x].name);
  }
});
