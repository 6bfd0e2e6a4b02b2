// Saves a figure, as it stands, as an SVG that needs nothing else. Lengths are in the units of marks.
import { saveFile } from "../files.js";
import { FONT, lines, shape } from "./lettering.js";

const [SIZE, LEADING, GAP] = [48, 68, 60];
const SWATCH = { width: 100, height: 48 };
const UNITS_PER_PIXEL = 3;
const PAINT = ["fill", "stroke", "stroke-width", "stroke-linecap", "stroke-linejoin", "stroke-dasharray"];

// A copy of `svg` that carries, as attributes, what the style sheets gave it.
function standalone(svg, place) {
  const copy = svg.cloneNode(true);
  const copies = [copy, ...copy.querySelectorAll("*")];
  [svg, ...svg.querySelectorAll("*")].forEach((part, i) => {
    const [own, inherited] = [getComputedStyle(part), getComputedStyle(part.parentElement)];
    for (const name of PAINT) {
      const value = own.getPropertyValue(name);
      if (!i || value !== inherited.getPropertyValue(name)) copies[i].setAttribute(name, value.replaceAll("px", ""));
    }
    if (i && own.opacity !== "1") copies[i].setAttribute("opacity", own.opacity);
    for (const name of ["class", "style"]) copies[i].removeAttribute(name);
    // Few programs know paint-order, so a word's halo is a second copy beneath it.
    if (part.matches(".words")) {
      copies[i].before(copies[i].cloneNode(true));
      copies[i].setAttribute("stroke", "none");
    }
  });
  for (const [name, value] of Object.entries({ ...place, overflow: "visible" })) copy.setAttribute(name, value);
  return copy;
}

// Things set one below another, in a column `width` wide.
class Column {
  group = shape("g", {});
  height = 0;

  constructor(width) {
    this.width = width;
  }

  write(label, { weight, centred } = {}) {
    for (const line of lines(label ?? "", SIZE, this.width, weight)) {
      const place = centred ? { x: this.width / 2, "text-anchor": "middle" } : { x: 0 };
      this.group.append(line.draw({ ...place, y: this.height + SIZE }));
      this.height += LEADING;
    }
  }

  picture(svg) {
    const { width, height } = svg.viewBox.baseVal;
    this.group.append(standalone(svg, { y: this.height, width, height }));
    this.height += height;
  }

  legend(keys) {
    let x = 0;
    for (const key of keys) {
      const indent = SWATCH.width + SIZE / 3;
      const label = lines(key.lastElementChild, SIZE, this.width - indent);
      const width = indent + Math.max(...label.map((line) => line.width));
      if (x && x + width > this.width) [x, this.height] = [0, this.height + LEADING];
      this.group.append(standalone(key.firstElementChild, { x, y: this.height + SIZE / 6, ...SWATCH }));
      label.forEach((line, i) => this.group.append(line.draw({ x: x + indent, y: this.height + SIZE + i * LEADING })));
      this.height += (label.length - 1) * LEADING;
      x += label.length > 1 ? this.width : width + GAP;
    }
    if (keys.length) this.height += LEADING;
  }

  row(columns) {
    let x = 0;
    for (const { group, width } of columns) {
      this.group.append(shape("g", { transform: `translate(${x} ${this.height})` }, group));
      x += width + GAP;
    }
    this.height += Math.max(...columns.map(({ height }) => height)) + GAP / 2;
  }
}

function columnsOf(panels) {
  const columns = panels.map((panel) => {
    const column = new Column(panel.querySelector("svg.axes").viewBox.baseVal.width);
    column.write(panel.querySelector(".panel-title"), { weight: 700 });
    column.write(panel.querySelector(".y-label"));
    return column;
  });
  const top = Math.max(...columns.map(({ height }) => height));
  columns.forEach((column, i) => {
    column.height = top;
    column.picture(panels[i].querySelector("svg.axes"));
    column.write(panels[i].querySelector(".x-label"), { centred: true });
    column.height += GAP / 3;
    column.legend(panels[i].querySelectorAll(".legend > span"));
  });
  return columns;
}

function compose(root, setting) {
  const panels = [...root.querySelectorAll(".panel")];
  const rows = panels.flatMap((_, i) => (i % 2 ? [] : [columnsOf(panels.slice(i, i + 2))]));
  const sheet = new Column(Math.max(...rows.map((row) => row.reduce((sum, { width }) => sum + width + GAP, -GAP))));
  const chapter = document.querySelector("article h1").cloneNode(true);
  chapter.querySelectorAll(".section-number, .headerlink").forEach((part) => part.remove());
  const title = `${root.querySelector(".figure-number").textContent} · ${chapter.textContent}`;
  sheet.write(title, { weight: 700 });
  sheet.write(setting);
  sheet.height += GAP / 2;
  rows.forEach((row) => sheet.row(row));
  // A reading stays on one line.
  const readings = [...root.querySelectorAll(".readout > span")].map(({ firstChild, lastChild }) =>
    `${firstChild.textContent}: ${lastChild.textContent}`.replace(/(?<=: .*|^.{0,40}) /g, "\u00a0"),
  );
  sheet.write(readings.join("; \u2002"));
  const [width, height] = [sheet.width + 2 * GAP, sheet.height + 2 * GAP];
  const size = { width: Math.round(width / UNITS_PER_PIXEL), height: Math.round(height / UNITS_PER_PIXEL) };
  const { color, backgroundColor } = getComputedStyle(root);
  return shape(
    "svg",
    { ...size, viewBox: `${-GAP} ${-GAP} ${width} ${height}`, "font-family": FONT, fill: color, role: "img" },
    shape("title", {}, title),
    shape("desc", {}, root.querySelector(".panels").getAttribute("aria-label")),
    shape("rect", { x: -GAP, y: -GAP, width, height, fill: backgroundColor }),
    sheet.group,
  );
}

export function save(root, setting) {
  root.classList.add("on-paper");
  const text = new XMLSerializer().serializeToString(compose(root, setting));
  root.classList.remove("on-paper");
  saveFile(`${root.id}.svg`, text, "image/svg+xml");
}
