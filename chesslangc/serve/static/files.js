// Save, load, and "copy as test".

import { byId, element, setText } from "./dom.js";
import { ask, load } from "./server.js";
import { tell } from "./status.js";

async function save() {
  const saved = await ask("saved");
  if (!saved) return;
  const href = URL.createObjectURL(new Blob([saved.text], { type: "application/json" }));
  element("a", { href, download: saved.name }).click();
  URL.revokeObjectURL(href);
  tell(`The game is in your downloads as ${saved.name}.`);
}

async function copyAsTest() {
  const { test } = await ask("test") ?? {};
  if (!test) return;
  const copied = await navigator.clipboard?.writeText(test).then(() => true, () => false);
  setText("test-title", copied ? "Copied. Paste it into your .cl file" : "Copy this into your .cl file");
  setText("test-text", test);
  byId("test").showModal();
}

byId("save").onclick = save;
byId("copy-test").onclick = copyAsTest;
byId("load").onclick = () => byId("file").click();
byId("file").onchange = async ({ target }) => {
  if (target.files.length) await load(target.files[0]);
  target.value = ""; // so that the same file can be chosen again
};
