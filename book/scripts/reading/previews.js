// Shows in place what a link refers to. book/extension/previews.py marks the links and writes what they show.
import { autoUpdate, computePosition, flip, hide, inline, offset, shift, size } from "@floating-ui/dom";
import { element } from "../exercises/dom.js";
import { loadData } from "../files.js";

const LINK = "a[data-preview]";
// In milliseconds: a pointer that only passes opens nothing, and has time to cross into what it opened.
const [OPEN_DELAY, CLOSE_DELAY] = [120, 300];
// In pixels.
const [MARGIN, KEY_STEP] = [8, 60];
const root = new URL(document.documentElement.dataset.content_root, location.href);

const loaded = new Map();
function load(name) {
  if (!loaded.has(name)) {
    loaded.set(name, loadData(new URL(`${PREVIEWS}/${name}.js`, root)).catch(() => void loaded.delete(name)));
  }
  return loaded.get(name);
}

function build(link, { html, onward }) {
  const body = element("div", { class: "preview-body", tabindex: 0 });
  body.innerHTML = html;
  for (const inner of body.querySelectorAll("a[href]")) inner.href = new URL(inner.getAttribute("href"), root);
  const way = element("a", { class: "preview-onward", href: link.href }, onward);
  return element("div", { id: "reference-preview", role: "tooltip" }, body, way);
}

async function place(link, box) {
  const fit = ({ availableHeight }) => box.style.setProperty("--room", `${availableHeight}px`);
  // The side is chosen by the whole height, and not by what was left of it last time.
  const { scrollTop } = box.firstChild;
  box.style.removeProperty("--room");
  const { x, y, middlewareData } = await computePosition(link, box, {
    strategy: "fixed",
    placement: "bottom",
    middleware: [
      inline(),
      offset(6),
      flip({ padding: MARGIN, crossAxis: false }),
      shift({ padding: MARGIN }),
      size({ padding: MARGIN, apply: fit }),
      hide(),
    ],
  });
  const visibility = middlewareData.hide.referenceHidden ? "hidden" : "visible";
  Object.assign(box.style, { left: `${x}px`, top: `${y}px`, visibility });
  box.firstChild.scrollTop = scrollTop;
}

export function previewReferences() {
  // `current` is the link whose preview is shown or on its way.
  let current, box, stopPlacing, timer, touched;

  function close() {
    clearTimeout(timer);
    if (box?.contains(document.activeElement)) current.focus({ preventScroll: true });
    current?.removeAttribute("aria-describedby");
    stopPlacing?.();
    const closing = box;
    current = box = stopPlacing = undefined;
    closing?.remove();
  }

  // Resolves to false if the preview cannot be had.
  async function open(link) {
    clearTimeout(timer);
    if (link === current) return true;
    close();
    current = link;
    const preview = await load(link.dataset.preview);
    if (link !== current || box) return true;
    if (!preview) {
      close();
      return false;
    }
    const shown = (box = build(link, preview));
    link.closest("article").append(shown);
    link.setAttribute("aria-describedby", shown.id);
    stopPlacing = autoUpdate(link, shown, () => place(link, shown));
    return true;
  }

  function after(delay, action) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }
  const belongs = (node) => current?.contains(node) || box?.contains(node);

  // A citation's title is for readers without scripts. The browser would draw it over the preview.
  for (const link of document.querySelectorAll(LINK)) link.removeAttribute("title");

  document.addEventListener("pointerover", ({ target, pointerType, buttons }) => {
    if (pointerType === "touch") return;
    const link = target.closest(LINK);
    if (belongs(target)) clearTimeout(timer);
    else if (link && !buttons) after(current ? CLOSE_DELAY : OPEN_DELAY, () => open(link));
  });
  document.addEventListener("pointerout", ({ target, pointerType, buttons }) => {
    if (pointerType === "touch" || !(belongs(target) || target.closest(LINK))) return;
    if (current?.matches(":focus-visible") || buttons) clearTimeout(timer);
    else after(CLOSE_DELAY, close);
  });
  document.addEventListener("pointerdown", ({ target, pointerType }) => {
    touched = pointerType === "touch";
    // A finger may be starting to scroll.
    if (!touched && !belongs(target)) close();
  });
  document.addEventListener("pointerup", ({ target }) => touched && !belongs(target) && close());
  document.addEventListener("click", async (event) => {
    const link = event.target.closest("a");
    // The first tap shows, and the second follows. A key or a screen reader makes a click with no count.
    if (touched && event.detail && link?.matches(LINK) && link !== current) {
      event.preventDefault();
      if (!(await open(link))) location.assign(link.href);
    } else if (link) setTimeout(close);
  });
  document.addEventListener("focusin", ({ target }) => {
    if (target.matches(`${LINK}:focus-visible`)) open(target);
    else if (current && !belongs(target)) close();
  });
  document.addEventListener("focusout", ({ target, relatedTarget }) => {
    if (target === current && !relatedTarget && !box?.matches(":hover") && !touched) close();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") close();
    if (!box || event.target !== current) return;
    // The focus stays on the link, so the arrows scroll a preview that does not fit.
    const [down, right] = [["ArrowUp", "ArrowDown"], ["ArrowLeft", "ArrowRight"]].map(
      ([back, on]) => KEY_STEP * ((event.key === on) - (event.key === back)),
    );
    const body = box.firstChild;
    if (down && body.scrollHeight > body.clientHeight) {
      body.scrollBy(0, down);
      event.preventDefault();
    }
    if (right) body.querySelectorAll(".katex-display").forEach((formula) => formula.scrollBy(right, 0));
  });
}
