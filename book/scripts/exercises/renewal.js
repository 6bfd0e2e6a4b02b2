// Puts one instance or another into an exercise with new numbers, and into its solution.
import { loadData } from "../files.js";
import { fillSlots, slotsOf } from "./instances.js";

export class Renewal {
  #instances;
  #loading;
  #place = 0;
  #latest = 0; // The last new instance shown, so that a return to the book's numbers does not start them again.

  constructor(question) {
    this.question = question;
    this.exercise = question.closest(".exercise");
  }

  // What is stored. The book's numbers have no name.
  get name() {
    return this.#place ? this.#instances[this.#place].name : undefined;
  }

  get loaded() {
    return Boolean(this.#instances);
  }

  // Says whether the instances came. After a failure, the next call tries again.
  async load() {
    this.exercise.ariaBusy = "true";
    try {
      this.#instances = await (this.#loading ??= loadData(this.exercise.dataset.instances));
    } catch {
      this.#loading = undefined;
    }
    this.exercise.ariaBusy = null;
    return this.loaded;
  }

  // Says whether this edition has that instance. If not, it shows the book's.
  show(name) {
    const place = name ? (this.#instances?.findIndex((instance) => instance.name === name) ?? -1) : 0;
    this.#turnTo(Math.max(place, 0));
    return place >= 0;
  }

  showNext() {
    this.#turnTo((this.#latest % (this.#instances.length - 1)) + 1);
  }

  #turnTo(place) {
    if (place === this.#place) return;
    this.#place = place;
    this.#latest = place || this.#latest;
    const { question, exercise } = this;
    const instance = this.#instances[place];
    const solution = [...slotsOf(document, exercise.id)].at(-1).closest(".solution");
    if (!solution.matches(".toggle-hidden")) solution.querySelector(".toggle-button")?.click();
    fillSlots(document, exercise.id, instance);
    const fresh = document.createRange().createContextualFragment(instance.question).firstElementChild;
    question.dataset.key = fresh.dataset.key;
    question.querySelector(".remarks").replaceWith(fresh.querySelector(".remarks"));
    question.querySelector("button.original").hidden = !place;
    question.querySelector(".set").textContent = place ? `Set ${place} of ${this.#instances.length - 1}` : "";
    exercise.classList.toggle("renewed", place > 0);
  }
}
