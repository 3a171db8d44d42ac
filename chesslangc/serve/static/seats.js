// The bar on each side of the board: who plays, that side's state, and what it holds in hand.

import { byId, element, fields, redraw, span } from "./dom.js";
import { image } from "./pictures.js";
import { act } from "./server.js";

export function drawSeats(view) {
  const [near, far] = view.game.flipped ? ["Black", "White"] : ["White", "Black"];
  drawSeat("near-seat", near, view);
  drawSeat("far-seat", far, view);
}

function drawSeat(id, side, { game, players, playerNames }) {
  const { state, hand } = game.sides[side];
  redraw(id, side, () => [
    span(`disc ${side}`),
    span("side", side),
    playerMenu(side, playerNames),
    element("dl", { id: `${id}-state`, className: "fields", ariaLabel: `${side}'s state` }),
    element("div", { id: `${id}-hand`, className: "hand" }),
  ]);
  byId(id).classList.toggle("to-move", game.turn === side && !game.outcome);
  byId(id).querySelector("select").value = players[side];
  redraw(`${id}-state`, [side, state], () => fields(state));
  redraw(`${id}-hand`, [side, hand, game.types], () =>
    hand.map(([type, count]) => heldPiece(side, type, count, game.types[type])));
}

function playerMenu(side, names) {
  const option = name => new Option(name === "human" ? "Human" : `Computer: ${name}`, name);
  const onchange = event => act("seat", { side, player: event.target.value });
  const properties = { id: `player-${side}`, ariaLabel: `Who plays ${side}`, onchange };
  return element("select", properties, ...names.map(option));
}

function heldPiece(side, type, count, { title, art }) {
  const button = element(
    "button",
    { id: `hand-${side}-${type}`, title, ariaLabel: `${side} ${title} in hand: ${count}` },
    image(art[side]),
    count > 1 && span("count", String(count)),
  );
  Object.assign(button.dataset, { side, type });
  return button;
}
