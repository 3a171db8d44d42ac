import { drawBoard } from "./board.js";
import { drawDiagnostics } from "./diagnostics.js";
import { isLegal, showDecision } from "./dialogs.js";
import { byId, fields, redraw, setText } from "./dom.js";
import { drawInspector } from "./inspector.js";
import { drawLog } from "./log.js";
import { offerMoves, select, wasDraggedTo } from "./moving.js";
import { drawSeats } from "./seats.js";
import { act, connect, play } from "./server.js";

let shown = null;

function onView(view) {
  if (view.position !== shown?.position) byId("promotion").close();
  shown = view;
  const { game } = view;
  document.title = game?.title ?? view.file;
  document.body.classList.toggle("playing", Boolean(game));
  setText("title", document.title);
  onConnection(true);
  drawDiagnostics(view);
  if (!game) return;
  drawBoard(game, { slide: !wasDraggedTo(game.log.at(-1)?.to) });
  drawSeats(view);
  offerMoves(view);
  drawStatus(view);
  drawLog(game);
  drawInspector(game);
  showDecision(game);
}

function onConnection(isUp) {
  if (isUp && !shown) return;
  byId("source").className = !isUp || shown.isFaulty ? "down" : "live";
  setText("source", isUp ? shown.file : "The server has stopped");
}

function drawStatus({ game, notice, thinking }) {
  const doing = thinking ? "is thinking…" : game.question ? "decides" : "to move";
  const details = [game.result, game.check && !game.outcome && "Check", game.question, game.status];
  setText("turn", game.outcome || `${game.turn} ${doing}`);
  setText("detail", details.filter(Boolean).join(" · "));
  setText("notice", game.failure || notice.text);
  byId("notice").classList.toggle("bad", Boolean(game.failure) || notice.isBad);
  byId("now").classList.toggle("over", Boolean(game.outcome));
  byId("pass").hidden = !isLegal(game, "pass");
  byId("undo").disabled = !game.mayUndo;
  redraw("game-state", game.state, () => fields(game.state));
}

function answerFor({ key, target }) {
  const isOnControl = target.matches("button, select");
  if (key === "Enter") return isOnControl ? null : "yes";
  return { y: "yes", n: "no", escape: "no" }[key.toLowerCase()];
}

addEventListener("keydown", event => {
  const isChord = event.ctrlKey || event.metaKey || event.altKey;
  const isBusy = event.target.matches("input, select") || document.querySelector(":modal");
  if (event.repeat && event.key === "Enter") event.preventDefault(); // held down, it would answer
  if (!shown?.game || isChord || isBusy || event.repeat || event.defaultPrevented) return;
  const answer = answerFor(event);
  if (isLegal(shown.game, answer)) play(answer);
  else if (event.key === "Escape") select(null);
  else if (event.key === "u") byId("undo").click();
  else if (event.key === "f") byId("flip").click();
});

for (const action of ["undo", "flip", "restart"]) byId(action).onclick = () => act(action);
byId("pass").onclick = () => play("pass");
byId("typing").onsubmit = async event => {
  event.preventDefault();
  const input = byId("typed");
  if (input.value.trim() && await play(input.value)) input.value = "";
};

connect({ onView, onConnection });
