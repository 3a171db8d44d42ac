// Turns clicks, drags and keys into moves. A source is { from: square } or { drop: type }.

import { focusSquare, light, pieceArt, squareNamed } from "./board.js";
import { choosePromotion } from "./dialogs.js";
import { byId, image } from "./dom.js";
import { play } from "./server.js";

const DRAG_PIXELS = 5;

let game = null;
let position = null;
let source = null;
let drag = null;
let draggedTo = null;
let ignoresClick = false;

export const wasDraggedTo = name => name === draggedTo;

export function offerMoves(view) {
  if (view.position !== position) {
    source = null;
    endDrag();
  }
  ({ game, position } = view);
  select(source);
}

// With no source, these are the answers to a `choose`, which name only a square.
const movesFrom = chosen => game.moves.filter(move =>
  move.to && move.from === (chosen?.from ?? null) && move.drop === (chosen?.drop ?? null));

export function select(chosen) {
  source = chosen;
  light({
    selected: source?.from,
    movable: new Set(game.moves.map(move => move.from)),
    targets: new Set(movesFrom(source).map(move => move.to)),
  });
  for (const button of document.querySelectorAll("[data-drop]")) {
    button.ariaPressed = !button.disabled && button.dataset.drop === source?.drop;
  }
}

const isOwn = name => game.mayMove && !game.question && squareNamed(name).piece?.owner === game.turn;
const movesTo = name => movesFrom(source).filter(move => move.to === name);

async function moveTo(name) {
  const moves = movesTo(name);
  // An illegal move is sent too: the server answers with the rule that it breaks.
  const attempt = source && (source.from ? source.from + name : `${source.symbol}@${name}`);
  const chosen = moves.length > 1 ? await choosePromotion(moves, game) : moves[0]?.uci ?? attempt;
  select(null);
  if (chosen) await play(chosen);
}

function activate(name) {
  draggedTo = null;
  if (name === source?.from) select(null);
  else if (isOwn(name) && !movesTo(name).length) select({ from: name });
  else moveTo(name);
}

const squareUnder = ({ clientX, clientY }) =>
  document.elementFromPoint(clientX, clientY)?.closest("[role=gridcell]")?.dataset.square;

function sourceOf(target) {
  const held = target.closest("[data-drop]:enabled");
  if (held) return { drop: held.dataset.drop, symbol: held.dataset.symbol };
  const name = target.closest("[role=gridcell]")?.dataset.square;
  return name && isOwn(name) ? { from: name } : null;
}

function startDrag() {
  select(drag.source);
  const type = source.drop ?? squareNamed(source.from).piece.type;
  drag.ghost = Object.assign(image(game.art[`${game.turn} ${type}`]), { id: "ghost" });
  drag.ghost.width = byId("squares").clientWidth / game.width;
  document.body.append(drag.ghost);
  drag.lifted = pieceArt(source.from);
  drag.lifted?.classList.add("lifted");
}

function endDrag() {
  drag?.ghost?.remove();
  drag?.lifted?.classList.remove("lifted");
  drag = null;
}

byId("stage").addEventListener("pointerdown", event => {
  const chosen = event.button === 0 && sourceOf(event.target);
  endDrag();
  ignoresClick = false;
  if (chosen) drag = { source: chosen, x: event.clientX, y: event.clientY };
});

addEventListener("pointermove", ({ clientX, clientY }) => {
  if (!drag) return;
  if (!drag.ghost && Math.hypot(clientX - drag.x, clientY - drag.y) > DRAG_PIXELS) startDrag();
  if (drag.ghost) Object.assign(drag.ghost.style, { left: `${clientX}px`, top: `${clientY}px` });
});

addEventListener("pointerup", event => {
  const [wasHeld, name] = [drag?.ghost, squareUnder(event)];
  endDrag();
  if (!wasHeld) return;
  ignoresClick = true; // the one that may follow this release
  draggedTo = name;
  if (name && name !== source?.from) moveTo(name);
});

addEventListener("pointercancel", endDrag);

byId("stage").addEventListener("click", event => {
  if (ignoresClick && event.detail) return;
  const name = event.target.closest("[role=gridcell]")?.dataset.square;
  const chosen = sourceOf(event.target);
  if (name) {
    activate(name);
  } else if (chosen) {
    select(chosen.drop === source?.drop ? null : chosen);
    if (source && event.detail === 0) focusSquare(movesFrom(source)[0]?.to); // by keyboard
  }
});

byId("squares").addEventListener("keydown", event => {
  if (![" ", "Enter"].includes(event.key) || event.repeat || byId("decision").open) return;
  event.preventDefault();
  activate(event.target.dataset.square);
});
