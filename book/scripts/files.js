// What comes from the site on demand, and what goes to the reader's disk.
import { element } from "./exercises/dom.js";

// A page that is opened from a file can neither fetch nor import, but it can load a script.
export function loadScript(src) {
  const script = element("script", { src });
  return new Promise((resolve, reject) => {
    script.onload = () => resolve(script);
    script.onerror = reject;
    document.head.append(script);
  }).finally(() => script.remove());
}

// Such a script leaves its data on its own element.
export const loadData = async (src) => (await loadScript(src)).data ?? Promise.reject();

export function saveFile(name, text, type) {
  element("a", { href: URL.createObjectURL(new Blob([text], { type })), download: name }).click();
}
