// Decisions, the promotion picker, and "copy as test".

import { focusSquare, placeOf, squareNamed } from "./board.js";
import { byId, element, image, setText } from "./dom.js";
import { gameAsTest, play } from "./server.js";

export const isLegal = (game, uci) => game.moves.some(move => move.uci === uci);

// It is not modal, so that the player can still study the board, or undo.
export function showDecision(game) {
  const dialog = byId("decision");
  const picksSquare = game.moves.some(move => move.to);
  const isOpen = Boolean(game.question) && game.mayMove && !picksSquare;
  byId("decline").hidden = !(picksSquare && isLegal(game, "no"));
  byId("yes").disabled = !isLegal(game, "yes");
  setText("asker", `${game.turn} decides`);
  setText("question", game.question);
  const landed = game.log.findLast(entry => entry.to)?.to;
  dialog.classList.toggle("high", Boolean(landed) && placeOf(landed)[1] >= game.height / 2);
  if (isOpen && !dialog.open) dialog.show();
  if (!isOpen && dialog.open) {
    dialog.close();
    if (document.activeElement === document.body) focusSquare();
  }
}

// Resolves to the chosen move's UCI, or to "" if the player backs out.
export function choosePromotion(moves, game) {
  const dialog = byId("promotion");
  const present = squareNamed(moves[0].from).piece.type;
  const choice = ({ uci, promotion }) => element(
    "button",
    { onclick: () => dialog.close(uci) },
    image(game.art[`${game.turn} ${promotion ?? present}`]),
    promotion ?? `Stay ${present}`,
  );
  byId("promotions").replaceChildren(...moves.map(choice));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise(resolve => { dialog.onclose = () => resolve(dialog.returnValue); });
}

async function copyAsTest() {
  const text = await gameAsTest();
  const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
  setText("test-title", copied ? "Copied. Paste it into your .cl file" : "Copy this into your .cl file");
  setText("test-text", text);
  byId("test").showModal();
}

byId("yes").onclick = () => play("yes");
byId("no").onclick = byId("decline").onclick = () => play("no");
byId("copy-test").onclick = copyAsTest;
byId("promotion").onclick = ({ target, currentTarget }) => {
  if (target === currentTarget) currentTarget.close(); // the backdrop
};
