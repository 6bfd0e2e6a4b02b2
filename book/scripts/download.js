// Makes the download menu's notebook arrive as a file.
import { loadData, saveFile } from "./files.js";

const link = document.querySelector(".btn-download-notebook-button");
link.download = decodeURIComponent(link.pathname.split("/").pop());
link.removeAttribute("target");

// A page that is opened from a file cannot download its neighbours.
if (location.protocol === "file:") {
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    saveFile(link.download, await loadData(`${link.href}.js`), "application/x-ipynb+json");
  });
}
