// The server's pictures, as elements. A glyph that no font here can draw gives way to the piece's letter.

const UNASSIGNED = "\u{10ffff}";
const SMALLER = 0.75; // for a letter with a plus before it

const inks = new Map();

function inkOf(character) {
  if (!inks.has(character)) {
    const context = new OffscreenCanvas(12, 12).getContext("2d", { willReadFrequently: true });
    context.fillText(character, 0, 10);
    inks.set(character, context.getImageData(0, 0, 12, 12).data.join());
  }
  return inks.get(character);
}

export function picture(svg) {
  const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  for (const piece of [root, ...root.querySelectorAll("[data-letter]")]) {
    const [glyph, { letter }] = [piece.querySelector("text"), piece.dataset];
    if (!letter || [...glyph.textContent].every(each => inkOf(each) !== inkOf(UNASSIGNED))) continue;
    glyph.textContent = letter;
    if (letter.length > 1) glyph.setAttribute("font-size", SMALLER * glyph.getAttribute("font-size"));
  }
  return root;
}

export function image(svg) {
  const src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(picture(svg)))}`;
  return Object.assign(new Image(), { src, alt: "", draggable: false });
}
