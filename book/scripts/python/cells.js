// All that "Edit and run" costs a page at rest. The editor comes when a button is pressed, or an edit is stored.
import { element } from "../exercises/dom.js";
import { loadScript } from "../files.js";
import { discard, load, watch } from "../exercises/progress.js";
import { adopt } from "./edits.js";

const EDITOR = new URL("editor.js", document.currentScript.src).href;
const { start, chapter } = JSON.parse(document.getElementById("chapter-cells").textContent);
const buttons = [...document.querySelectorAll(".cell button.edit")];
const all = [];
for (const { label, source } of chapter) {
  const node = label && buttons.shift().closest(".cell");
  all.push({ label, node, above: [...all], source: source ?? node.querySelector(".cell_input pre").textContent.trimEnd() });
}
const cells = all.filter(({ node }) => node);

// A page with a code exercise has the editor already.
let editor = [...document.scripts].some(({ src }) => src.startsWith(EDITOR)) || undefined;

async function open(cell, focus) {
  try {
    await (editor ??= loadScript(EDITOR));
    document.dispatchEvent(new CustomEvent("open-cell", { detail: { cell, focus } }));
  } catch {
    editor = undefined;
    cell.node.querySelector("button.edit").textContent = "The editor did not load. Try again";
  }
}

const edited = () => cells.filter(({ label }) => typeof load(label).record?.draft === "string");

function stray([label, { draft, shelved = [] }]) {
  const eraser = element("button", { type: "button" }, "Discard");
  const texts = [draft ?? [], shelved].flat().map((text) => element("pre", {}, text));
  const summary = element("summary", {}, "You edited a cell that this edition no longer has. Your code is here.");
  const box = element("details", { class: "question stray" }, summary, ...texts, eraser);
  eraser.addEventListener("click", () => {
    if (!confirm("Discard this code? This cannot be undone.")) return;
    discard(label);
    box.remove();
  });
  return box;
}

cells[0].node.before(...[...adopt(cells, start)].map(stray));
for (const cell of cells) cell.node.querySelector("button.edit").addEventListener("click", () => open(cell, true));
// The holders get the class too, as a style rule with :has() would slow every frame of every figure.
const restored = edited();
const holders = [...document.querySelectorAll("body, section, .cell")].filter((one) => restored.some(({ node }) => one.contains(node)));
for (const holder of holders) holder.classList.add("restoring");
Promise.allSettled(restored.map((cell) => open(cell))).then(() => holders.forEach((holder) => holder.classList.remove("restoring")));
watch(() => edited().forEach((cell) => cell.node.matches(".editing") || open(cell)));
