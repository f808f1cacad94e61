// Shows a report as the address says: its gallery, one entry to study or to solve, or a whole game.

import { address, linkTo } from "./address.js";
import { instantiate } from "./dom.js";
import { Gallery, foundMotifs } from "./gallery.js";
import { NO_PROFILE, isSolvable, partsOf } from "./model.js";
import { Puzzle } from "./puzzle.js";
import { Sliders } from "./sliders.js";
import { loadStored, store } from "./storage.js";
import { Study } from "./study.js";
import { Ticks } from "./ticks.js";
import { Weights, rounded } from "./weights.js";

/** @import { Entry, Report } from "./model.js" */

export class ReportView {
  /** @type {?Report} */
  report = null;
  weights = new Weights(NO_PROFILE);
  /** The entry in view, if that is not the gallery. @type {Entry | undefined} */
  entry;
  ticks = new Ticks();
  gallery = new Gallery(this.ticks);
  study = new Study();
  puzzle = new Puzzle((wasHelped) => this.#tick(wasHelped));
  /** Under what name the tab remembers the last card that was opened. */
  #visitKey = "";

  /** @param {(changes: Record<string, number>) => void} onWeights Hears when a slider has come to rest. */
  constructor(onWeights) {
    const { element, part } = instantiate("report-template");
    this.element = element;
    this.part = part;
    this.sliders = new Sliders(
      () => this.#rescore(),
      () => onWeights({ ...this.weights.changes }),
    );
    element.append(this.gallery.element, this.study.element, this.puzzle.element, this.sliders.element);
    this.gallery.cards.addEventListener("click", ({ target }) => {
      const card = target instanceof Element ? target.closest("li") : null;
      store("sessionStorage", `${this.#visitKey} top`, card?.getBoundingClientRect().top);
    });
  }

  /** The entry in view, or else those that the gallery shows, in its order. */
  get shownEntries() {
    return this.entry ? [this.entry] : this.gallery.ranked.map(({ entry }) => entry);
  }

  /**
   * Takes in a report. Entries with the same id get a number each.
   * @param {Report} report
   * @param {string} key What tells it from other reports.
   * @param {Record<string, number>} changedWeights
   */
  open(report, key, changedWeights = {}) {
    const ids = new Set();
    for (const [index, entry] of report.entries.entries()) {
      if (ids.has(entry.id)) entry.id += `-${index + 1}`;
      ids.add(entry.id);
    }
    this.report = report;
    this.#visitKey = `visit ${key}`;
    this.weights = new Weights(report.profile, changedWeights);
    this.gallery.open(report, this.weights);
    const enabled = report.profile.motifs.filter((motif) => motif.enabled);
    this.sliders.show(this.weights, [...new Set([...foundMotifs(report), ...enabled])]);
  }

  /** Shows what the address names. Returns a title for it. */
  route() {
    const { report } = this;
    if (!report) return "";
    const { entries, puzzle } = report;
    const entry = entries.length === 1 ? entries[0] : entries.find(({ id }) => id === address().get("entry"));
    const mode = address().get("mode") ?? (puzzle ? "solve" : "show");
    const isSolving = Boolean(entry) && mode === "solve";
    this.entry = entry;
    this.gallery.rank();
    this.gallery.element.hidden = Boolean(entry);
    this.puzzle.element.hidden = !isSolving;
    this.study.element.hidden = !entry || isSolving;
    this.part("links").hidden = !entry;
    this.sliders.element.hidden = isSolving || (puzzle && !entry) || !entries.some(({ beauty }) => beauty);
    if (entry) this.#showEntry(report, entry, mode);
    else this.#showGallery();
    this.#describeWeights();
    return entry?.task ?? report.title ?? "Gallery";
  }

  #showGallery() {
    this.gallery.draw();
    const id = loadStored("sessionStorage", this.#visitKey, "");
    this.gallery.returnTo(id, loadStored("sessionStorage", `${this.#visitKey} top`, 0));
  }

  /**
   * @param {Report} report
   * @param {Entry} entry
   * @param {string} mode
   */
  #showEntry(report, entry, mode) {
    const game = report.games[entry.game?.index ?? -1];
    store("sessionStorage", this.#visitKey, entry.id);
    if (mode === "solve") {
      this.puzzle.show(entry);
    } else if (mode === "game" && game) {
      this.study.show(game, this.weights);
      this.study.goTo(this.study.trees[0], entry.game?.ply ?? 0, false);
    } else {
      this.study.show(entry, this.weights);
    }
    if (report.puzzle && mode !== "solve" && !this.ticks.of(entry)) this.ticks.set(entry, "seen");
    this.#drawLinks(report, entry, mode);
    scrollTo(0, 0);
  }

  /**
   * @param {Report} report
   * @param {Entry} entry
   * @param {string} mode
   */
  #drawLinks({ entries, games, puzzle }, entry, mode) {
    const shown = this.gallery.ranked.map((ranked) => ranked.entry);
    const place = shown.indexOf(entry);
    /** @type {(name: string, isShown: unknown, changes: Record<string, string>) => void} */
    const link = (name, isShown, changes) => {
      this.part(name).hidden = !isShown;
      this.part(name).setAttribute("href", linkTo(changes));
    };
    // One who is solving goes on solving.
    const nextMode = mode === "solve" && !puzzle ? mode : "";
    link("all", entries.length > 1, { entry: "", mode: "" });
    link("previous", place > 0, { entry: shown[place - 1]?.id, mode: nextMode });
    link("next", place >= 0 && shown[place + 1], { entry: shown[place + 1]?.id, mode: nextMode });
    link("solve", mode !== "solve" && partsOf(entry).some(isSolvable), { mode: puzzle ? "" : "solve" });
    link("show", mode !== "show", { mode: puzzle ? "show" : "" });
    link("game", mode === "show" && games[entry.game?.index ?? -1], { mode: "game" });
    this.puzzle.part("next").hidden = true;
    this.puzzle.part("tally").textContent = entries.length > 1 ? this.ticks.tally(entries) : "";
  }

  /**
   * Ticks the puzzle that has been solved, and offers the next that has not.
   * @param {boolean} wasHelped
   */
  #tick(wasHelped) {
    const { entry, ticks, report } = this;
    if (!entry || !report) return;
    if (ticks.of(entry) !== "solved") ticks.set(entry, wasHelped || ticks.of(entry) ? "helped" : "solved");
    if (report.entries.length === 1) return;
    const shown = this.gallery.ranked.map((ranked) => ranked.entry);
    const place = shown.indexOf(entry);
    const others = [...shown.slice(place + 1), ...shown.slice(0, place)];
    const next = others.find((other) => !ticks.isSolved(other) && partsOf(other).some(isSolvable));
    const link = this.puzzle.part("next");
    link.textContent = next ? "Next puzzle" : "That was the last. See them all";
    link.setAttribute("href", linkTo(next ? { entry: next.id } : { entry: "", mode: "" }));
    link.hidden = false;
    link.focus({ preventScroll: true });
    this.puzzle.part("tally").textContent = ticks.tally(report.entries);
  }

  /** Draws everything that depends on the weights. */
  #rescore() {
    if (this.entry) {
      this.study.drawScore();
      this.study.draw();
    } else {
      this.gallery.rank();
      this.gallery.draw();
    }
    this.#describeWeights();
  }

  #describeWeights() {
    const { entry, weights } = this;
    const score = entry?.beauty ? ` Score: ${rounded(weights.scoreOf(entry))}` : "";
    this.sliders.part("summary").textContent = `From the ${weights.profile.name} weights.${score}`;
  }
}
