// Turns clicks, drags and keys on the board and in the hands into picks.

import { cellNamed, focusSquare, pieceArt, squareNamed } from "./board.js";
import { byId } from "./dom.js";
import { image } from "./pictures.js";
import { choose, finish, kindOf, nextPicks, pickedSoFar, squaresOf, startOver, valueOf } from "./picks.js";
import { forgetRefusal, refuse } from "./status.js";

const DRAG_PIXELS = 5;

let game = null;
let position = null;
let drag = null;
let draggedTo = null;
let ignoresClick = false;

export const lastDraggedTo = () => draggedTo;

export function takeInput(view) {
  if (view.position !== position) endDrag();
  ({ game, position } = view);
}

// The piece in the player's hand or on the board that is about to move, if that is all they picked.
export function heldPiece() {
  const [first, ...more] = pickedSoFar();
  return !game.question && !more.length && ["square", "hand"].includes(kindOf(first)) ? first : null;
}

const isChoosing = () => Boolean(game.question) || (pickedSoFar().length > 0 && !heldPiece());
const isOwn = name => squareNamed(name).piece?.owner === game.turn;

function activate(name) {
  const [pick, held, { piece, marks }] = [`square:${name}`, heldPiece(), squareNamed(name)];
  forgetRefusal();
  if (!game.mayMove) refuse(game.whyNot);
  else if (nextPicks().has(pick)) choose(pick);
  else if (isChoosing()) refuse(notOnOffer(name));
  else if (pick === held) startOver();
  else if (isOwn(name)) startOver([pick]);
  else if (held) attempt(held, name);
  else if (piece) refuse(`It is ${game.turn}'s turn, and that is the ${piece.title}.`);
  else if (marks.length) refuse(`${name} holds ${marks[0]}, which is not a piece. Move one of ${game.turn}'s pieces.`);
}

function notOnOffer(name) {
  if (!squaresOf([...nextPicks().keys()]).length) return "Answer the question first.";
  const { piece, marks } = squareNamed(name);
  const there = piece ? `the ${piece.title}` : marks[0];
  return `You cannot choose ${name}${there ? `, which holds ${there}` : ""}. Choose a lit square.`;
}

// An illegal move is sent too: the server answers with the rule that it breaks.
function attempt(held, name) {
  const start = kindOf(held) === "hand" ? `${game.types[valueOf(held)].symbol}@` : valueOf(held);
  finish(start + name);
}

function activateHand({ side, type }, isByKeyboard) {
  const pick = `hand:${type}`;
  if (!game.mayMove) return refuse(game.whyNot);
  if (side !== game.turn) return refuse(`It is ${game.turn}'s turn, and that is ${side}'s hand.`);
  if (nextPicks().has(`type:${type}`)) return choose(`type:${type}`);
  if (game.question) return refuse("Answer the question first.");
  startOver(pick === heldPiece() ? [] : [pick]);
  if (heldPiece() && isByKeyboard) focusSquare(squaresOf([...nextPicks().keys()])[0]);
}

const squareAt = target => target?.closest("[role=gridcell]")?.dataset.square;

function draggable(target) {
  const [name, inHand] = [squareAt(target), target.closest(".hand button")?.dataset];
  if (!game.mayMove || isChoosing()) return null;
  if (inHand?.side === game.turn) return { pick: `hand:${inHand.type}`, type: inHand.type };
  return name && isOwn(name) ? { pick: `square:${name}`, type: squareNamed(name).piece.type, name } : null;
}

function startDrag() {
  forgetRefusal();
  startOver([drag.pick]);
  drag.ghost = Object.assign(image(game.types[drag.type].art[game.turn]), { id: "ghost" });
  drag.ghost.width = cellNamed(game.squares[0].name).clientWidth;
  document.body.append(drag.ghost);
  drag.lifted = pieceArt(drag.name);
  drag.lifted?.classList.add("lifted");
}

function endDrag() {
  drag?.ghost?.remove();
  drag?.lifted?.classList.remove("lifted");
  drag = null;
}

byId("stage").addEventListener("pointerdown", event => {
  const source = event.button === 0 && draggable(event.target);
  endDrag();
  ignoresClick = false;
  draggedTo = null;
  if (source) drag = { ...source, x: event.clientX, y: event.clientY };
});

addEventListener("pointermove", ({ clientX, clientY }) => {
  if (!drag) return;
  if (!drag.ghost && Math.hypot(clientX - drag.x, clientY - drag.y) > DRAG_PIXELS) startDrag();
  if (drag.ghost) Object.assign(drag.ghost.style, { left: `${clientX}px`, top: `${clientY}px` });
});

addEventListener("pointerup", ({ clientX, clientY }) => {
  const [dragged, name] = [drag?.ghost && drag, squareAt(document.elementFromPoint(clientX, clientY))];
  endDrag();
  if (!dragged) return;
  ignoresClick = true; // the one that may follow this release
  if (!name || name === dragged.name) return;
  draggedTo = name;
  if (nextPicks().has(`square:${name}`)) choose(`square:${name}`);
  else attempt(dragged.pick, name);
});

addEventListener("pointercancel", endDrag);

byId("stage").addEventListener("click", ({ target, detail }) => {
  const inHand = target.closest(".hand button");
  if (ignoresClick && detail) return;
  if (squareAt(target)) activate(squareAt(target));
  else if (inHand) activateHand(inHand.dataset, detail === 0);
});

byId("squares").addEventListener("keydown", event => {
  if (![" ", "Enter"].includes(event.key) || event.repeat || nextPicks().has("answer:yes")) return;
  event.preventDefault();
  draggedTo = null;
  activate(squareAt(event.target));
});
