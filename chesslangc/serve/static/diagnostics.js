// The compiler's errors and warnings, each with the line that it is about.

import { byId, element, redraw, span } from "./dom.js";

export function drawDiagnostics({ diagnostics, isFaulty, game, notice }) {
  const panel = byId("diagnostics");
  const advice = game ? "You are still playing the last rules that compiled." : "Save a fix to begin.";
  const noStart = !game && notice.text; // the rules compile, but fail as the game begins
  panel.hidden = !diagnostics.length && !noStart;
  panel.classList.toggle("faulty", isFaulty || !game);
  redraw("diagnostics", [diagnostics, advice, noStart], () => [
    noStart && element("p", {}, noStart),
    isFaulty && element("p", { className: "quiet" }, advice),
    ...diagnostics.map(entry),
  ]);
}

function entry({ place, severity, message, hint, excerpt: [before, fault, after] }) {
  return element(
    "article",
    { className: severity },
    element("p", {}, span("severity", severity), " ", span("place", place)),
    element("p", {}, message),
    (before || fault) && element("pre", {}, before, element("mark", {}, fault || " "), after),
    hint && element("p", { className: "hint" }, hint),
  );
}
