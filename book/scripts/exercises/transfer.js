// Progress as one file, to carry to another browser. docs/stored-progress.md has its format.
import { saveFile } from "../files.js";
import { element } from "./dom.js";
import { merge } from "./merge.js";
import { labels, load, replace, troubleWith } from "./progress.js";

const FORMAT = "minimax-spca-progress";
const VERSION = 1;
// A browser stores five million characters, and each takes at most three bytes.
const MOST_MEGABYTES = 16;
const MOST_RECORDS = 5000;
const LABEL = /^(ex-[a-z0-9-]{1,100}|playground|cell:[\w./:-]{1,200})$/;

class Refusal extends Error {}

const counted = (number) => `${number} ${number === 1 ? "record" : "records"}`;
const sorted = (record) => JSON.stringify(record, Object.keys(record).sort());

function exportFile() {
  const found = labels("").filter((label) => LABEL.test(label)).sort().map((label) => [label, load(label).record]);
  const records = found.filter(([, record]) => record);
  const text = JSON.stringify({ format: FORMAT, version: VERSION, records: Object.fromEntries(records) });
  saveFile(`${FORMAT}.json`, text, "application/json");
  const skipped = found.length - records.length;
  return `Exported ${counted(records.length)}.${skipped ? ` Left out ${counted(skipped)} that cannot be read.` : ""}`;
}

async function recordsIn(file) {
  if (file.size > MOST_MEGABYTES * 1e6) throw new Refusal(`is too large: a file of progress has at most ${MOST_MEGABYTES} MB`);
  let content;
  try {
    content = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()));
  } catch {
    throw new Refusal(file.size ? "is damaged, or is not a file of progress: it is not complete JSON in UTF-8" : "is empty");
  }
  if (content?.format !== FORMAT) throw new Refusal("is not a file of progress exported from this book");
  if (content.version > VERSION) throw new Refusal("is from a newer edition of the book");
  if (content.version !== VERSION) throw new Refusal("is damaged: it has no valid version");
  if (typeof content.records !== "object" || !content.records || Array.isArray(content.records)) {
    throw new Refusal("is damaged: it has no table of records");
  }
  const records = Object.entries(content.records);
  if (records.length > MOST_RECORDS) throw new Refusal(`is too large: it has over ${MOST_RECORDS} records`);
  for (const [label, record] of records) {
    const trouble = LABEL.test(label) ? troubleWith(record) : "corrupt";
    if (trouble === "newer") throw new Refusal("is from a newer edition of the book");
    if (trouble) throw new Refusal(`is damaged: the record “${label.slice(0, 60)}” cannot be read`);
  }
  return records;
}

async function importFile(file) {
  const records = (await recordsIn(file)).map(([label, incoming]) => ({ label, incoming, here: load(label).record }));
  const readable = records.filter(({ here }) => here).map((one) => ({ ...one, merged: merge(one.here, one.incoming) }));
  const changed = readable.filter(({ here, merged }) => sorted(here) !== sorted(merged));
  const trouble = replace(changed.map(({ label, merged }) => [label, merged]));
  if (trouble) throw new Refusal(`cannot be stored, as this browser's storage is ${trouble}`);
  const skipped = records.length - readable.length;
  return [
    `Imported ${counted(readable.length)}, of which ${changed.length} brought something new.`,
    changed.some(({ here, merged }) => here.version && merged.shelved) &&
      "Where both had a draft, the later one is shown, and “Undo reset” brings back other code.",
    skipped && `Skipped ${counted(skipped)}, as what this browser holds there cannot be read.`,
  ].filter(Boolean).join(" ");
}

// The buttons, and the place where they report. `changed` is called after an import.
export function transfer(changed) {
  const exporter = element("button", { type: "button", class: "export" }, "Export progress");
  const importer = element("button", { type: "button", class: "import" }, "Import progress");
  const chooser = element("input", { type: "file", accept: ".json,application/json", hidden: "" });
  const report = element("div", { class: "feedback", role: "status" });
  function tell(verdict, text) {
    report.dataset.verdict = verdict;
    report.textContent = text;
  }

  exporter.addEventListener("click", () => tell("correct", exportFile()));
  importer.addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files;
    if (!file) return;
    try {
      tell("correct", await importFile(file));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      tell("incorrect", `“${file.name}” ${error.message}. Nothing was changed.`);
    }
    chooser.value = ""; // So that the same file can be chosen again.
    changed();
  });
  return { controls: [exporter, importer, chooser], report };
}
