// Shows a move on the picture: each piece that went somewhere slides, and a stopped attack lunges.

import { offset, pieceArt } from "./board.js";

const LUNGE = 0.4; // of the way to the target

const shift = (from, to, part = 1) => offset(from, to).map(length => `${length * part}px`).join(" ");

// A piece that was dragged is there already.
export function animate({ slides, lunge }, draggedTo) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const [from, to] of slides.filter(([, to]) => to !== draggedTo)) {
    pieceArt(to)?.animate({ translate: [shift(to, from), "0 0"] }, { duration: 160, easing: "ease-out" });
  }
  if (lunge) {
    const translate = ["0 0", shift(...lunge, LUNGE), "0 0"];
    pieceArt(lunge[0])?.animate({ translate }, { duration: 280, easing: "ease-in-out" });
  }
}

let previewed = [];

// While a move waits for further choices, its piece stands where it is going.
export function preview(from, to) {
  for (const art of previewed) art?.removeAttribute("style");
  previewed = to ? [pieceArt(from), pieceArt(to)] : [];
  const [mover, displaced] = previewed;
  if (displaced) displaced.style.opacity = 0;
  if (mover) Object.assign(mover.style, { translate: shift(from, to), opacity: 1 });
}
