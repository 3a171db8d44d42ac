// The moves so far, each with what came of it, the triggers that it fired and the dice that it rolled.

import { byId, element, redraw, span } from "./dom.js";

const MOST_DICE = 12;
const MOST_DICE_ON_TOP = 4;
const MOST_ROLLS_ON_TOP = 3;
const MOST_RECENT_ROWS = 8;
const ROWS_IN_A_PAGE = 100; // the browser skips a page that is out of sight

const rows = []; // the start, and then each move
const items = [];

const showLatest = () => byId("log").scrollTo(0, byId("log").scrollHeight);
new ResizeObserver(showLatest).observe(byId("log"));

// The server says how many rows still stand, and sends those after them. Returns a move just made.
export function drawLog({ kept, added }) {
  const fresh = added.filter(({ serial }, index) => serial !== rows[kept + index]?.serial);
  const standing = kept + added.length - fresh.length;
  const [isCut, isNextMove] = [standing < rows.length, standing === rows.length && fresh.length === 1];
  rows.length = standing;
  items.splice(standing).forEach(removeItem);
  fresh.forEach(addRow);
  if (isCut || fresh.length) showLatest();
  drawLatest();
  return isNextMove ? fresh[0] : null;
}

function removeItem(item) {
  (item.parentNode.children.length > 1 ? item : item.parentNode).remove();
}

function addRow(row) {
  if (items.length % ROWS_IN_A_PAGE === 0) byId("log").append(element("ol"));
  rows.push(row);
  items.push(item(row));
  byId("log").lastChild.append(items.at(-1));
}

// The last turn of each side, so that the computer's reply does not hide the player's own roll.
function drawLatest() {
  const latest = rows.slice(-MOST_RECENT_ROWS);
  const isTurnOver = ({ side }, index) => side !== latest[index + 1]?.side;
  const ends = latest.flatMap((row, index) => isTurnOver(row, index) ? [index] : []);
  const recent = latest.slice((ends.at(-3) ?? -1) + 1);
  const told = recent.filter(row => row.story || row.summary).slice(-2);
  const rolled = recent.findLast(row => row.happenings.some(({ dice }) => dice.length));
  redraw("story", told.map(row => row.serial), () => told.map(({ side, story, summary }) =>
    element("p", {}, span(`disc ${side}`), story || summary)));
  redraw("dice", rolled?.serial ?? null, () =>
    rolled?.happenings.filter(({ dice }) => dice.length).slice(0, MOST_ROLLS_ON_TOP).map(labelled) ?? []);
}

function labelled({ text, dice: thrown, total }) {
  return element(
    "figure",
    {},
    element("div", {}, ...dice(thrown, MOST_DICE_ON_TOP)),
    element("figcaption", {}, total === null ? text : `${text} = ${total}`),
  );
}

function item({ number, side, san, story, happenings }) {
  if (!side && !happenings.length) return element("li", { hidden: true });
  return element(
    "li",
    {},
    element("div", { className: "move" }, span("number", number), side && span(`disc ${side}`), san),
    story && element("div", { className: "happening story" }, story),
    ...happenings.map(line),
  );
}

function line({ kind, text, place, indent, dice: thrown, total }) {
  const row = element(
    "div",
    { className: `happening ${kind}` },
    span("text", text),
    ...dice(thrown, MOST_DICE),
    total !== null && span("total", `= ${total}`),
    place && span("place", place),
  );
  row.style.setProperty("--indent", indent);
  return row;
}

function dice(thrown, most) {
  const face = ({ value, sides, kept }) =>
    element(kept ? "span" : "s", { className: "die", title: `d${sides}` }, String(value));
  return [...thrown.slice(0, most).map(face), thrown.length > most && span("more", "…")];
}
