// Marks a formula by its values, as formula.py does. The build defines FORMULAS, from formula_spelling.py.
import { loadScript } from "../files.js";
import { tell } from "./dom.js";
import { listen, marker } from "./field.js";
import { OutOfDomain, Overflow, Unreadable, evaluate, readFormula, write } from "./reading.js";
import { track } from "./track.js";

const RULES = FORMULAS;
const KATEX = new URL("katex/katex.min.js", document.currentScript.src).href;
// What is stored if the exercise was a multiple choice in an earlier edition.
const OPTION = /^[0-9a-f]{8}$/;
let typesetter;

// If it does not come, this gives nothing.
const loadTypesetter = () => (typesetter ??= loadScript(KATEX).then(() => window.katex, () => undefined));

function valueAt(tree, point) {
  try {
    return evaluate(tree, point);
  } catch (error) {
    if (error instanceof Overflow) return null;
    throw error;
  }
}

// The constant by which `values` are a multiple of `known`, or null.
function factorOf(values, known, { tolerance, leastShare }) {
  const pairs = values.map((value, index) => [value, known[index]]).filter((pair) => !pair.includes(null));
  if (pairs.length < leastShare * known.length) return null;
  const nonzero = pairs.filter(([, b]) => b);
  const factor = nonzero.length ? nonzero[0][0] / nonzero[0][1] : 1;
  const least = nonzero.length ? Math.min(...nonzero.map(([, b]) => Math.abs(b))) : 1;
  const close = ([a, b]) => Math.abs(a - factor * b) <= tolerance * Math.abs(factor) * (Math.abs(b) || least);
  return factor && pairs.every(close) ? factor : null;
}

// Where the remark on `tree` is. The last is the general one, and the one before it is on a missing value.
function remarkIndex(tree, key) {
  let values;
  try {
    values = key.points.map((point) => valueAt(tree, point));
  } catch (error) {
    if (error instanceof OutOfDomain) return -2;
    throw error;
  }
  if (values.filter((value) => value !== null).length < key.leastShare * values.length) throw new Unreadable(RULES.messages.range);
  return key.marking.findIndex(([known, [low, high]]) => {
    const factor = factorOf(values, known, key);
    return factor !== null && (low ?? -Infinity) <= factor && factor <= (high ?? Infinity);
  });
}

export function formulaAnswer(question) {
  const field = question.querySelector("input.answer");
  const asRead = question.querySelector(".as-read");
  const key = JSON.parse(question.dataset.key);

  async function preview() {
    const katex = field.value && (await loadTypesetter());
    asRead.replaceChildren();
    if (!katex) return;
    try {
      katex.render(`\\displaystyle ${write(readFormula(field.value, key, RULES), RULES.styles.tex)}`, asRead, { strict: "ignore" });
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
    }
  }

  const mark = marker(question, (text) => {
    const tree = readFormula(text, key, RULES);
    return [write(tree, RULES.styles.text), remarkIndex(tree, key)];
  });
  const update = track(question, ({ answer, draft = answer }) => {
    field.value = OPTION.test(draft) ? "" : (draft ?? "");
    preview();
    return field.value === answer ? mark(answer) : tell(question);
  });
  listen(question, mark, update);
  field.addEventListener("input", preview);
}
