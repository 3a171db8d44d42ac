import { drawBoard } from "./board.js";
import { drawDiagnostics } from "./diagnostics.js";
import { byId, keepingFocus, setText } from "./dom.js";
import "./files.js";
import { drawInspector } from "./inspector.js";
import { drawLog } from "./log.js";
import { animate } from "./motion.js";
import { lastDraggedTo, takeInput } from "./moving.js";
import { drawOffers } from "./offers.js";
import { isLegal, offerMoves, pickedSoFar, startOver, watchPicks } from "./picks.js";
import { drawSeats } from "./seats.js";
import { act, connect, play } from "./server.js";
import { drawStatus, refuse } from "./status.js";

const SHORT_CUTS = { u: "undo", f: "flip", p: "pause" };
const ANSWERS = { y: "yes", n: "no", escape: "no" };

let shown = null;

function draw(view) {
  const { game } = shown = view;
  document.title = game?.title ?? view.file;
  document.body.classList.toggle("playing", Boolean(game));
  setText("title", document.title);
  onConnection(true);
  drawDiagnostics(view);
  if (!game) return;
  drawBoard(game);
  drawSeats(view);
  takeInput(view);
  offerMoves(view);
  drawStatus(view);
  drawInspector(game);
  const justMade = drawLog(game.log);
  if (justMade) animate(justMade, lastDraggedTo());
}

function onConnection(isUp) {
  if (isUp && !shown) return;
  byId("source").className = !isUp || shown.isFaulty ? "down" : "live";
  setText("source", isUp ? shown.file : "The server has stopped");
}

addEventListener("keydown", event => {
  const { target, repeat } = event;
  const key = event.key.toLowerCase();
  const isChord = event.ctrlKey || event.metaKey || event.altKey;
  const isBusy = target.matches("input, select") || document.querySelector(":modal");
  if (repeat && key === "enter") event.preventDefault(); // held down, it would answer
  if (!shown?.game || isChord || isBusy || repeat || event.defaultPrevented) return;
  const answer = key === "enter" && !target.matches("button") ? "yes" : ANSWERS[key];
  const button = byId(SHORT_CUTS[key]);
  if (key === "escape" && pickedSoFar().length) startOver();
  else if (isLegal(answer)) play(answer);
  else if (button && !button.hidden) button.click();
});

for (const action of ["undo", "flip", "restart", "earlier"]) byId(action).onclick = () => act(action);
byId("pause").onclick = () => act(shown.paused ? "resume" : "pause");
byId("pass").onclick = () => play("pass");
byId("typing").onsubmit = async event => {
  event.preventDefault();
  const input = byId("typed");
  if (input.value.trim() && await play(input.value)) input.value = "";
};

watchPicks(() => keepingFocus(() => drawOffers(shown.game)));
connect({ onView: view => keepingFocus(() => draw(view)), onConnection, onFailure: refuse });
