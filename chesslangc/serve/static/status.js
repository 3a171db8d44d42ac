// Whose turn it is, what the server has to say, and which controls make sense.

import { byId, fields, redraw, setText } from "./dom.js";
import { isLegal } from "./picks.js";

export function drawStatus({ game, notice, warning, thinking, paused, mayPause, hasEarlierGame, viewer, isShared }) {
  const doing = thinking ? "is thinking…" : game.question ? "decides" : "to move";
  const question = !game.mayMove && game.question;
  const details = [game.result, game.check && !game.outcome && "Check", question, game.status,
    viewer && `You see only what ${viewer} sees`];
  setText("turn", game.outcome || (paused ? `Paused: ${game.turn} waits` : `${game.turn} ${doing}`));
  setText("detail", details.filter(Boolean).join(" · "));
  setText("warning", warning);
  tell(game.failure || notice.text, Boolean(game.failure) || notice.isBad);
  byId("now").classList.toggle("over", Boolean(game.outcome));
  byId("pages").hidden = !isShared || Boolean(viewer);
  for (const id of ["save", "copy-test"]) byId(id).hidden = Boolean(viewer) || isShared;
  byId("pass").hidden = !isLegal("pass");
  byId("pause").hidden = !mayPause;
  setText("pause", paused ? "Resume" : "Pause");
  byId("earlier").hidden = !hasEarlierGame;
  byId("undo").ariaDisabled = !game.mayUndo; // a disabled button would lose the focus
  redraw("game-state", game.state, () => fields(game.state));
}

export function tell(text, isBad = false) {
  setText("notice", text);
  byId("notice").classList.toggle("bad", isBad);
}

export const refuse = text => tell(text, true);

export function forgetRefusal() {
  if (byId("notice").classList.contains("bad")) tell("");
}
