// The page that prints a worksheet or its key. The build defines PARTS, the address of each exercise by its label.
import { element } from "../exercises/dom.js";
import { fillSlots } from "../exercises/instances.js";
import { loadData } from "../files.js";
import { queryFor, readAddress } from "./address.js";
import { LONGEST_CODE, placeFor, tidy } from "./version.js";

const { labels, code, isKey } = readAddress();
const [paper, bar] = ["main", "nav"].map((tag) => document.querySelector(tag));

// The markup is the build's, and never the reader's.
const holding = (markup, ...made) => Object.assign(element(...made), { innerHTML: markup });

async function entry(label, index) {
  const part = await loadData(PARTS[label]);
  const heading = element("h2", {}, element("span", {}, `${index + 1}. `, holding(part.title, "span", {})), " ");
  heading.append(element("small", {}, part.source));
  const section = element("section", { id: label }, heading, holding(part.statement, "div", { class: "statement" }));
  if (isKey) {
    section.querySelector(".blank")?.remove();
    const key = section.appendChild(element("div", { class: "key" }));
    if (part.answer) key.append(element("h3", {}, part.answerTo), holding(part.answer, "div", {}));
    key.append(element("h3", {}, "Solution"), holding(part.solution, "div", {}));
  }
  if (part.instances && tidy(code)) {
    const instances = await loadData(part.instances);
    const instance = instances[placeFor(code, label, instances.length)];
    fillSlots(section, label, instance);
    section.querySelector(".key .value")?.replaceChildren(instance.answer);
  }
  return section;
}

// Returns what the reader must be told, if anything.
async function compose() {
  const known = labels.filter((label) => Object.hasOwn(PARTS, label));
  if (code.length > LONGEST_CODE) return `A version code has at most ${LONGEST_CODE} characters.`;
  if (!known.length) return "No exercise of this book is chosen.";
  try {
    paper.append(...(await Promise.all(known.map(entry))));
  } catch {
    return "Some exercises could not be loaded. Reload the page to try again.";
  }
  const kind = isKey ? "Key to the worksheet" : "Worksheet";
  const version = tidy(code) ? `Version ${tidy(code)}` : "The book’s numbers";
  paper.querySelector("h1").textContent = kind;
  paper.querySelector(".version").textContent = version;
  if (isKey) paper.querySelector("header .blank").remove();
  document.title = `${kind} · ${version}`;
  document.documentElement.style.setProperty("--running", `"${CSS.escape(document.title)}"`);
  paper.hidden = false;
  paper.getBoundingClientRect(); // Only a layout asks for the fonts.
  await document.fonts.ready;
  bar.querySelector("button").hidden = false;
  const absent = labels.filter((label) => !known.includes(label));
  return absent.length ? `Left out, as this edition does not have them: ${absent.join(", ")}.` : "";
}

bar.querySelector("a").search = queryFor({ labels, code });
bar.querySelector("button").addEventListener("click", () => print());
compose().then((notice) => {
  bar.querySelector("[role=status]").textContent = notice;
  paper.ariaBusy = null;
});
