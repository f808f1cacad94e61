// Which puzzles a pupil has solved. Each tick has a key of its own, so that two tabs cannot undo each other's.

import { loadStored, store } from "./storage.js";

/** @import { Entry } from "./model.js" */

/** @typedef {"" | "seen" | "helped" | "solved"} Tick "seen" is for one whose solution was shown before it was solved. */

export class Ticks {
  /** The ticks that the browser has refused to keep. @type {Map<string, Tick>} */
  #unkept = new Map();

  /** @param {Entry} entry */
  of({ id }) {
    return this.#unkept.get(id) ?? loadStored("localStorage", `puzzle ${id}`, /** @type {Tick} */ (""));
  }

  /**
   * @param {Entry} entry
   * @param {Tick} tick
   */
  set({ id }, tick) {
    if (store("localStorage", `puzzle ${id}`, tick)) this.#unkept.delete(id);
    else this.#unkept.set(id, tick);
  }

  /** @param {Entry} entry */
  isSolved(entry) {
    return ["helped", "solved"].includes(this.of(entry));
  }

  /**
   * Such as "3 of 6 solved, 1 with help."
   * @param {Entry[]} entries
   */
  tally(entries) {
    const solved = entries.filter((entry) => this.isSolved(entry));
    const helped = solved.filter((entry) => this.of(entry) === "helped");
    const warning = this.#unkept.size ? " This browser does not keep the ticks once the page is closed." : "";
    return `${solved.length} of ${entries.length} solved${helped.length ? `, ${helped.length} with help` : ""}.${warning}`;
  }
}
