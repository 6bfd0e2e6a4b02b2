// Whatever scrolls sideways shows on which side there is more.
const SCROLLERS = ".katex-display, .results, .pst-scrollable-table-container, pre, .cm-scroller, .printed";
const main = document.querySelector("main");

function markEdges(box) {
  const hidden = box.scrollWidth - box.clientWidth;
  box.classList.toggle("more-left", box.scrollLeft > 1);
  box.classList.toggle("more-right", hidden - box.scrollLeft > 1);
  // The keyboard must reach what scrolls, and nothing else should cost a press of Tab. The theme knows neither of
  // these two, and does not notice when a fold opens.
  if (hidden > 1 && !box.matches(".cm-scroller")) box.tabIndex = 0;
  else if (box.matches(".katex-display, .results")) box.removeAttribute("tabindex");
}

const sizes = new ResizeObserver((entries) => entries.forEach(({ target }) => markEdges(target)));
function measure(root) {
  for (const box of [root.closest(SCROLLERS) ?? [], ...root.querySelectorAll(SCROLLERS)].flat()) {
    // A box is reported when it is first observed, and its content may have grown while it has not.
    sizes.unobserve(box);
    sizes.observe(box);
  }
}
document.fonts.ready.then(() => measure(main));
new MutationObserver((changes) => {
  for (const { target } of changes) measure(target instanceof Element ? target : (target.parentElement ?? main));
}).observe(main, { subtree: true, childList: true, characterData: true });
main.addEventListener("scroll", ({ target }) => target.matches(SCROLLERS) && markEdges(target), true);

// The theme blurs a pressed button to be rid of its tooltip, so Escape has nowhere to return the focus to.
// The browser's own tooltips need no such help.
for (const button of document.querySelectorAll(".bd-header-article [data-bs-toggle=tooltip]")) {
  button.removeAttribute("data-bs-toggle");
  button.blur = () => {};
}

// A link in a drawer closes it, and the keyboard goes on from where the link leads.
for (const drawer of document.querySelectorAll("dialog[id$=sidebar-modal]")) {
  drawer.addEventListener("click", ({ target }) => {
    const link = target.closest("a");
    if (!link) return;
    const section = document.getElementById(link.hash.slice(1));
    section?.setAttribute("tabindex", "-1");
    drawer.addEventListener("close", () => section?.focus({ preventScroll: true }), { once: true });
    drawer.close();
  });
}
