// The moves so far, each with the triggers that it fired and the dice that it rolled.

import { byId, element, redraw, span } from "./dom.js";

const MOST_DICE = 12;
const MOST_DICE_ON_TOP = 4;

const showLatest = () => byId("log").scrollTo(0, byId("log").scrollHeight);
new ResizeObserver(showLatest).observe(byId("log"));

export function drawLog({ log, opening }) {
  const rows = () => [
    opening.length && row({ number: "", san: "Start", happenings: opening }),
    ...log.map(row),
  ];
  if (redraw("log", [log, opening], rows)) showLatest();
  const thrown = (log.at(-1)?.happenings ?? opening).flatMap(happening => happening.dice);
  redraw("dice", [log.length, thrown], () => dice(thrown, MOST_DICE_ON_TOP));
}

function row({ number, side, san, happenings }) {
  return element(
    "li",
    {},
    element("div", { className: "move" }, span("number", number), side && span(`disc ${side}`), san),
    ...happenings.map(line),
  );
}

function line({ kind, text, place, dice: thrown, total }) {
  return element(
    "div",
    { className: `happening ${kind}` },
    span("text", text),
    ...dice(thrown, MOST_DICE),
    total !== null && span("total", `= ${total}`),
    place && span("place", place),
  );
}

function dice(thrown, most) {
  const face = ({ value, sides, kept }) =>
    element(kept ? "span" : "s", { className: "die", title: `d${sides}` }, String(value));
  return [...thrown.slice(0, most).map(face), thrown.length > most && span("more", "…")];
}
