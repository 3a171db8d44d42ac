// A move is made of picks, such as "square:e7", "square:e8", "promote:Queen". The server lists
// them for each legal move. This narrows the moves down as the player picks, and plays the last one.

import { play } from "./server.js";

let moves = [];
let position = null;
let picked = [];
let onChange = null;

export const kindOf = pick => pick?.split(":", 1)[0];
export const valueOf = pick => pick.slice(pick.indexOf(":") + 1);
export const squaresOf = picks => picks.filter(pick => kindOf(pick) === "square").map(valueOf);
export const isLegal = uci => moves.some(move => move.uci === uci);
export const pickedSoFar = () => picked;

const beginningWith = picks => moves.filter(move => picks.every((pick, n) => move.picks[n] === pick));
export const canBegin = picks => beginningWith(picks).length > 0;

export function watchPicks(callback) {
  onChange = callback;
}

export function offerMoves(view) {
  if (view.position !== position) picked = [];
  ({ position, game: { moves } } = view);
  onChange();
}

// What may be picked next, each with the moves that it leads to.
export function nextPicks(after = picked) {
  const longer = beginningWith(after).filter(move => move.picks.length > after.length);
  return Map.groupBy(longer, move => move.picks[after.length]);
}

// Of the moves that a pick leads to, the one that it settles, apart from what it promotes to.
export function settledBy(through) {
  const following = move => move.picks[picked.length + 1];
  return through.find(move => !following(move))
    ?? through.find(move => ["promote", "stay"].includes(kindOf(following(move))));
}

// The move as it stands, if the action that could ride on it may be left out.
export function bareMove() {
  const end = picked.findIndex(pick => kindOf(pick) === "action");
  const picks = end < 0 ? picked : picked.slice(0, end);
  return picks.length ? beginningWith(picks).find(move => move.picks.length === picks.length) : null;
}

export function startOver(picks = []) {
  picked = picks;
  onChange();
}

export async function finish(move) {
  await play(move);
  startOver();
}

export function choose(...picks) {
  const all = [...picked, ...picks];
  const next = nextPicks(all);
  if (!next.size) return finish(beginningWith(all)[0].uci);
  return isForegone(all, next) ? choose(...picks, ...next.keys()) : startOver(all);
}

// Nobody need pick the only action, its only actor, or a square of the move that it rides on if no
// other will do. Any other last pick is the player's own.
function isForegone(picks, next) {
  const [[pick, through]] = next;
  const isAboutAction = [pick, picks.at(-1)].some(each => kindOf(each) === "action");
  const isNotLast = through.every(move => move.picks.length > picks.length + 1);
  const isRepeated = picks.slice(0, picks.findIndex(each => kindOf(each) === "action") + 1).includes(pick);
  return next.size === 1 && (isRepeated || (isAboutAction && isNotLast));
}
