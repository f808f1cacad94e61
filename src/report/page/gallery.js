// The cards of a collection. Each place in the grid is filled only when it comes near the screen.

import { address, linkTo, updateAddress } from "./address.js";
import { makeDiagram } from "./board.js";
import { instantiate, make } from "./dom.js";
import { NO_PROFILE, partsOf } from "./model.js";
import { Weights, pointsLabel } from "./weights.js";
import { counted, description, gameOutcome, puzzleTask, sentence, soundness } from "./words.js";

/** @import { Beauty, Entry, Report } from "./model.js" */
/** @import { Ticks } from "./ticks.js" */

/** @typedef {{ entry: Entry, rank: number }} Ranked */

const CARDS_ALWAYS_DRAWN = 24;
/** So many entries with one idea come before the first repetition of any. */
const FIRST_OF_AN_IDEA = 2;
const MOTIFS_ON_A_CARD = 3;
const TICK_WORDS = { "": "", seen: "Solution seen", helped: "✓ With help", solved: "✓ Solved" };

export class Gallery {
  /** @type {?Report} */
  report = null;
  weights = new Weights(NO_PROFILE);
  /** The entries that pass the filter, in the order of their cards. @type {Ranked[]} */
  ranked = [];
  /** Each motif's mean points in the collection. @type {Map<string, number>} */
  #meanPoints = new Map();
  /** @type {Set<Element>} */
  #nearScreen = new Set();
  /** @type {WeakSet<Element>} */
  #upToDate = new WeakSet();

  /** @param {Ticks} ticks */
  constructor(ticks) {
    const { element, part } = instantiate("gallery-template");
    this.element = element;
    this.part = part;
    this.ticks = ticks;
    this.cards = part("cards");
    this.filter = /** @type {HTMLSelectElement} */ (part("filter"));
    this.order = /** @type {HTMLSelectElement} */ (part("order"));
    this.observer = new IntersectionObserver((changes) => this.#observe(changes), { rootMargin: "500px" });
    part("menus").onchange = () => {
      updateAddress({ motif: this.filter.value, order: this.order.value });
      this.rank();
      this.draw();
    };
    part("afresh").onclick = () => {
      if (!confirm("Take all the ticks away?")) return;
      for (const entry of this.report?.entries ?? []) ticks.set(entry, "");
      this.draw();
    };
    addEventListener("beforeprint", () => [...this.cards.children].forEach((card) => this.#fill(card)));
  }

  /** @param {IntersectionObserverEntry[]} changes */
  #observe(changes) {
    for (const { target, isIntersecting } of changes) {
      if (isIntersecting) {
        this.#fill(target);
        this.#nearScreen.add(target);
      } else {
        this.#nearScreen.delete(target);
      }
    }
  }

  /**
   * @param {Report} report
   * @param {Weights} weights
   */
  open(report, weights) {
    this.report = report;
    this.weights = weights;
    const motifs = foundMotifs(report).sort((a, b) => a.title.localeCompare(b.title));
    const options = motifs.map(({ id, title }) => make("option", { value: id }, title));
    this.filter.replaceChildren(make("option", { value: "" }, "any"), ...options);
    this.part("menus").hidden = report.puzzle || !motifs.length;
    this.part("afresh").hidden = !report.puzzle;
  }

  /** Ranks and filters the entries as the address says. */
  rank() {
    const { weights } = this;
    const entries = this.report?.entries ?? [];
    const motif = address().get("motif") ?? "";
    this.filter.value = [...this.filter.options].some(({ value }) => value === motif) ? motif : "";
    this.order.value = address().get("order") === "score" ? "score" : "";
    const scored = entries.map((entry) => ({ entry, score: weights.scoreOf(entry) }));
    // Two entries with no score differ by NaN, and keep their order.
    scored.sort((a, b) => b.score - a.score || 0);
    const hasMotif = (/** @type {Ranked} */ { entry }) => Object.hasOwn(entry.beauty?.amounts ?? {}, this.filter.value);
    this.ranked = scored.map(({ entry }, index) => ({ entry, rank: index + 1 }));
    if (this.filter.value) this.ranked = this.ranked.filter(hasMotif);
    if (!this.order.value && !this.report?.puzzle) this.ranked = differentIdeasFirst(this.ranked);
  }

  /** Draws the heading, and the cards that are in sight. */
  draw() {
    const { report, cards, ranked } = this;
    if (!report) return;
    this.#meanPoints = new Map();
    for (const { beauty } of report.entries) {
      for (const [id, points] of beauty ? this.weights.pointsByMotif(beauty) : []) {
        this.#meanPoints.set(id, (this.#meanPoints.get(id) ?? 0) + points / report.entries.length);
      }
    }
    while (cards.children.length < ranked.length) {
      const card = make("li", {}, make("a", { href: "#", ariaLabel: `Position ${cards.children.length + 1}` }));
      card.dataset.place = `${cards.children.length}`;
      this.observer.observe(cards.appendChild(card));
    }
    [...cards.children].forEach((card, place) => card.toggleAttribute("hidden", place >= ranked.length));
    this.#upToDate = new WeakSet();
    for (const card of [...[...cards.children].slice(0, CARDS_ALWAYS_DRAWN), ...this.#nearScreen]) this.#fill(card);
    this.#drawHeading(report);
  }

  /** @param {Report} report */
  #drawHeading({ entries, offered, puzzle, title }) {
    const { ranked } = this;
    const share = ranked.length < entries.length ? `${ranked.length} of ` : "";
    const order = this.order.value ? ", best first" : ", different ideas first";
    const suffix = puzzle ? " to solve" : entries.some((entry) => entry.beauty) ? order : "";
    const count = entries.length ? share + counted(entries.length, "position") + suffix : "No position was found";
    const partial = offered > entries.length ? `The page holds only the best ${entries.length} of ${offered}.` : "";
    this.part("title").textContent = title || count;
    const remarks = [title ? `${count}.` : "", puzzle ? this.ticks.tally(entries) : "", partial];
    this.part("remark").textContent = remarks.join(" ").trim();
  }

  /**
   * Draws the entry that is ranked at a card's place, unless the card is up to date.
   * @param {Element} card
   */
  #fill(card) {
    const shown = this.ranked[Number(/** @type {HTMLElement} */ (card).dataset.place)];
    if (!shown || this.#upToDate.has(card)) return;
    this.#upToDate.add(card);
    const { entry, rank } = shown;
    const link = /** @type {HTMLAnchorElement} */ (card.firstElementChild);
    const isSameDiagram = link.dataset.diagram === `${entry.fen} ${entry.flipped}`;
    const diagram = (isSameDiagram && link.firstElementChild) || makeDiagram(entry.fen, entry.flipped);
    const task = make("b", {}, `${rank}. ${this.report?.puzzle ? puzzleTask(entry) : shortTask(entry)}`);
    link.dataset.diagram = `${entry.fen} ${entry.flipped}`;
    link.href = linkTo({ entry: entry.id });
    link.ariaLabel = null;
    if (this.report?.puzzle) {
      const tick = make("p", { className: "good" }, TICK_WORDS[this.ticks.of(entry)]);
      link.replaceChildren(diagram, make("p", { className: "head" }, task), tick);
      return;
    }
    const score = entry.beauty ? pointsLabel(this.weights.scoreOf(entry)) : "";
    link.replaceChildren(
      diagram,
      make("p", { className: "head" }, task, score),
      make("p", {}, entry.beauty ? this.#standoutMotifs(entry.beauty) : firstFault(entry)),
      make("p", { className: "faint" }, description(entry)),
      make("p", { className: "faint" }, entry.occasion),
      make("p", {}, gameOutcome(entry)),
    );
  }

  /**
   * The merits in which it is furthest above the rest of the collection.
   * @param {Beauty} beauty
   */
  #standoutMotifs(beauty) {
    const merits = this.weights.pointsByMotif(beauty).filter(([, points]) => points > 0);
    const leads = merits.map(([id, points]) => ({ id, lead: points - (this.#meanPoints.get(id) ?? 0) }));
    leads.sort((a, b) => b.lead - a.lead);
    const best = leads.filter(({ lead }, index) => lead > 0 || index === 0).slice(0, MOTIFS_ON_A_CARD);
    return best.map(({ id }) => this.weights.titleOf(id)).join(", ");
  }

  /**
   * Moves the focus to the card of the entry with this id, and brings it to a height on the screen.
   * @param {string} id
   * @param {number} top
   */
  returnTo(id, top) {
    const place = this.ranked.findIndex(({ entry }) => entry.id === id);
    const cards = [...this.cards.children];
    if (place < 0) return scrollTo(0, 0);
    // A card that is filled later would push this one away.
    for (const card of cards.slice(Math.max(0, place - CARDS_ALWAYS_DRAWN), place + 1)) this.#fill(card);
    scrollBy(0, cards[place].getBoundingClientRect().top - top);
    cards[place].querySelector("a")?.focus({ preventScroll: true });
  }
}

/**
 * The motifs that some entry has.
 * @param {Report} report
 */
export function foundMotifs({ entries, profile }) {
  const ids = new Set(entries.flatMap((entry) => Object.keys(entry.beauty?.amounts ?? {})));
  return profile.motifs.filter(({ id }) => ids.has(id));
}

/**
 * Such as "White #2", "h#2, 2 parts" or "Black to play, unproved".
 * @param {Entry} entry
 */
function shortTask({ mate, open, flipped, stipulation, unproved, twins }) {
  const side = mate || open ? (flipped ? "Black " : "White ") : "";
  const aim = { "+": "wins", "=": "draws" }[stipulation ?? ""] ?? stipulation ?? (open ? "to play" : "");
  const remarks = [twins.length ? counted(twins.length + 1, "part") : "", unproved ? "unproved" : ""];
  return [side + aim, ...remarks].filter(Boolean).join(", ");
}

/**
 * The first thing that is wrong with any part of an entry, or else its verdict.
 * @param {Entry} entry
 */
function firstFault(entry) {
  for (const { twin, faults, message } of partsOf(entry)) {
    const fault = faults[0] ?? (message && sentence(message));
    if (fault) return twin ? `${twin}: ${fault}` : fault;
  }
  return soundness(entry);
}

/**
 * The same entries, with those that repeat an idea after all the others.
 * @param {Ranked[]} entries
 */
function differentIdeasFirst(entries) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @type {Ranked[]} */
  const fresh = [];
  /** @type {Ranked[]} */
  const repeated = [];
  for (const shown of entries) {
    const idea = shown.entry.beauty?.idea ?? "";
    const count = (counts.get(idea) ?? 0) + 1;
    counts.set(idea, count);
    (idea && count <= FIRST_OF_AN_IDEA ? fresh : repeated).push(shown);
  }
  return [...fresh, ...repeated];
}
