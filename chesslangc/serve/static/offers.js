// Shows what may be picked next: lit squares, action buttons, and a prompt for all the rest.

import { cellNamed, light, squareNamed } from "./board.js";
import { byId, element, redraw, setText } from "./dom.js";
import { image } from "./pictures.js";
import { preview } from "./motion.js";
import { heldPiece } from "./moving.js";
import { offerOdds } from "./odds.js";
import {
  bareMove, canBegin, choose, finish, kindOf, nextPicks, pickedSoFar, settledBy, squaresOf, startOver, valueOf,
} from "./picks.js";
import { forgetRefusal } from "./status.js";

export function drawOffers(game) {
  const [picked, next] = [pickedSoFar(), nextPicks()];
  const isAtRest = !picked.length && !game.question;
  const settled = new Map([...next].map(([pick, through]) => [pick, settledBy(through)]));
  lightSquares(game, picked, settled, isAtRest);
  drawActions(game, picked);
  drawPrompt(game, picked, isAtRest || heldPiece() ? [] : [...next.keys()]);
  setText("advice", heldPiece() ? adviceOn([...next.values()].flat()) : "");
  offerOdds([...settled].filter(([, move]) => move).map(([pick, move]) => [controlOf(pick), move]));
}

function adviceOn(moves) {
  const partner = moves.find(move => move.castlesWith)?.castlesWith;
  if (partner) return `To castle, click the ${partner}.`;
  return moves.length ? "" : "This piece has no legal move. Try one to see why.";
}

const controlOf = pick => kindOf(pick) === "square" ? cellNamed(valueOf(pick)) : byId(pick);

function lightSquares(game, picked, settled, isAtRest) {
  const [chosen, offered] = [squaresOf(picked), squaresOf([...settled.keys()])];
  const victimsAt = name => settled.get(`square:${name}`)?.victims ?? [];
  const targets = isAtRest ? [] : offered;
  const isUnderWay = !game.question && kindOf(picked[0]) === "square" && chosen.length > 1;
  const [vacated, landed] = isUnderWay ? chosen : [];
  preview(vacated, landed);
  light("movable", isAtRest || heldPiece() ? squaresOf([...nextPicks([]).keys()]) : []);
  light("target", targets);
  light("occupied", targets.filter(name => name === landed || (name !== vacated && squareNamed(name).piece)));
  light("attack", targets.filter(name => victimsAt(name).length));
  light("threatened", targets.flatMap(name => victimsAt(name).filter(victim => victim !== name)));
  for (const { name } of game.squares) {
    const taken = victimsAt(name).join(" and ");
    cellNamed(name).ariaSelected = chosen.includes(name);
    cellNamed(name).ariaDescription = targets.includes(name) ? `legal move${taken && `, attacks ${taken}`}` : null;
  }
  for (const button of document.querySelectorAll(".hand button")) {
    button.ariaPressed = button.dataset.side === game.turn && picked[0] === `hand:${button.dataset.type}`;
  }
}

function drawActions(game, picked) {
  const standing = Object.entries(game.actions).filter(([, { timing }]) => timing !== "with");
  redraw("actions", standing, () => standing.map(([name, { title, detail, timing }]) => element(
    "button",
    { id: `action:${name}`, title: detail, onclick: () => beginAction(name) },
    title,
    timing === "free" && element("small", { title: "It does not use up your move" }, "free"),
  )));
  for (const [name] of standing) {
    byId(`action:${name}`).ariaDisabled = !canBegin([`action:${name}`]);
    byId(`action:${name}`).ariaPressed = picked[0] === `action:${name}`;
  }
}

// A piece that is held becomes the actor. An action that is not on offer is sent, to learn why not.
function beginAction(name) {
  const [pick, held] = [`action:${name}`, heldPiece()];
  forgetRefusal();
  if (pickedSoFar()[0] === pick) return startOver();
  if (!canBegin([pick])) return finish(name);
  const isActor = held && nextPicks([pick]).get(held)?.some(move => move.actor === valueOf(held));
  startOver();
  return isActor ? choose(pick, held) : choose(pick);
}

// It is not modal and takes no focus unasked, so the player can still study the board, or undo.
function drawPrompt(game, picked, offered) {
  const [dialog, options] = [byId("prompt"), offered.filter(pick => kindOf(pick) !== "square")];
  const isOnBoard = options.length < offered.length;
  const bare = offered.length ? bareMove() : null;
  dialog.open = offered.length > 0;
  dialog.classList.toggle("floating", !isOnBoard);
  dialog.classList.toggle("high", isLow(game, squaresOf(picked).at(-1) ?? game.lastSquare));
  setText("question", questionOf(game, picked, offered));
  const guidance = isOnBoard ? "Choose a lit square" : game.question && `${game.turn} decides`;
  setText("guidance", [actionOf(game, picked)?.detail, guidance].filter(Boolean).join(" · "));
  redraw("options", [options, picked, bare?.uci, game.turn, game.types], () => [
    ...options.map(pick => option(game, pick)),
    bare && element("button", { id: "bare", onclick: () => finish(bare.uci) }, "Just move"),
    picked.length && element("button", { id: "cancel", onclick: () => startOver() }, "Cancel"),
  ]);
  if (picked.length && dialog.open && !isOnBoard && !dialog.contains(document.activeElement)) {
    byId("options").firstChild.focus();
  }
}

const isLow = (game, name) => squareNamed(name)?.centre[1] > game.size[1] / 2;

function actionOf(game, picked) {
  const pick = picked.find(each => kindOf(each) === "action");
  return pick && game.actions[valueOf(pick)];
}

function questionOf(game, picked, offered) {
  if (actionOf(game, picked)) return actionOf(game, picked).title;
  if (offered.some(pick => kindOf(pick) === "promote")) return "Promote to";
  if (offered.some(pick => kindOf(pick) === "drop")) return "Drop it as";
  return game.question || "Choose how to move";
}

function option(game, pick) {
  const [kind, value] = [kindOf(pick), valueOf(pick)];
  const button = (className, ...children) =>
    element("button", { id: pick, className, onclick: () => choose(pick) }, ...children);
  if (["type", "promote", "stay", "drop"].includes(kind)) {
    const { title, art } = game.types[value];
    return button("figure", image(art[game.turn]), kind === "stay" ? `Stay ${title}` : title);
  }
  if (pick === "answer:yes") return button("primary", "Yes ", element("kbd", {}, "Y"));
  if (pick === "answer:no") return button("", "No ", element("kbd", {}, "N"));
  return button("", kind === "action" ? game.actions[value].title : value);
}
