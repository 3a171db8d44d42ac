// The bar on each side of the board: who plays, and what they hold in hand.

import { byId, element, image, redraw, span } from "./dom.js";
import { act } from "./server.js";

export function drawSeats(view) {
  const [near, far] = view.game.flipped ? ["Black", "White"] : ["White", "Black"];
  drawSeat("near-seat", near, view);
  drawSeat("far-seat", far, view);
}

function drawSeat(id, side, { game, players, playerNames }) {
  redraw(id, side, () => [
    span(`disc ${side}`),
    span("side", side),
    playerMenu(side, playerNames),
    element("div", { id: `${id}-hand`, className: "hand" }),
  ]);
  const isToMove = game.turn === side && !game.outcome;
  const mayDrop = isToMove && game.mayMove && !game.question;
  byId(id).classList.toggle("to-move", isToMove);
  byId(id).querySelector("select").value = players[side];
  redraw(`${id}-hand`, [side, game.hands[side], mayDrop, game.art], () =>
    game.hands[side].map(held => heldPiece(held, side, mayDrop, game.art)));
}

function playerMenu(side, names) {
  const option = name => new Option(name === "human" ? "Human" : `Computer: ${name}`, name);
  const onchange = event => act("seat", { side, player: event.target.value });
  return element("select", { ariaLabel: `Who plays ${side}`, onchange }, ...names.map(option));
}

function heldPiece({ type, symbol, count }, side, mayDrop, art) {
  const button = element(
    "button",
    { disabled: !mayDrop, title: type, ariaLabel: `${side} ${type} in hand: ${count}` },
    image(art[`${side} ${type}`]),
    count > 1 && span("count", String(count)),
  );
  Object.assign(button.dataset, { drop: type, symbol });
  return button;
}
