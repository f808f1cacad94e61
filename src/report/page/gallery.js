// The cards of a collection. Each place in the grid is filled only when it comes near the screen.

import { linkTo } from "./address.js";
import { drawBoard, menAfter } from "./board.js";
import { byId, make } from "./dom.js";
import { pointsByMotif, report, scoreOf, scoreText, titleOf } from "./model.js";

/** @import { Entry, Solution } from "./model.js" */

export const motifFilter = /** @type {HTMLSelectElement} */ (byId("filter"));
export const orderChoice = /** @type {HTMLSelectElement} */ (byId("order"));
const CARDS_ALWAYS_DRAWN = 24;
/** So many entries with one idea come before the first repetition of any. */
const FIRST_OF_AN_IDEA = 2;

/** @type {{ entry: Entry, rank: number }[]} */
export let ranked = [];
/** Each motif's mean points in the collection. @type {Map<string, number>} */
let meanPointsByMotif = new Map();
/** @type {Set<Element>} */
const nearScreen = new Set();
/** @type {WeakSet<Element>} */
let upToDate = new WeakSet();

const cardObserver = new IntersectionObserver(
  (changes) => {
    for (const { target, isIntersecting } of changes) {
      if (isIntersecting) fillCard(target);
      nearScreen[isIntersecting ? "add" : "delete"](target);
    }
  },
  { rootMargin: "500px" },
);

/**
 * An entry's author, name, twin and place in a game, on one line.
 * @param {Entry} entry
 */
export function description(entry) {
  const inGame = entry.outcome && `move ${entry.move}, ${entry.outcome}`;
  return [entry.credit, entry.name, entry.twin, inGame].filter(Boolean).join(" · ");
}

/**
 * A link to the game that an entry is from, or "".
 * @param {Entry} entry
 */
export function gameLink({ link }) {
  return link ? make("a", { href: link, rel: "noreferrer", className: "spoiler" }, "The game") : "";
}

/**
 * The merits in which it is furthest above the rest of the collection.
 * @param {Solution} solution
 */
function standoutMotifs(solution) {
  const leads = pointsByMotif(solution)
    .filter(([, points]) => points > 0)
    .map(([id, points]) => ({ id, lead: points - (meanPointsByMotif.get(id) ?? 0) }));
  return leads
    .sort((a, b) => b.lead - a.lead)
    .filter(({ lead }, index) => lead > 0 || index === 0)
    .slice(0, 3)
    .map(({ id }) => titleOf(id))
    .join(", ");
}

/**
 * Draws the entry that is ranked at a card's place, unless the card is up to date.
 * @param {Element} card
 */
function fillCard(card) {
  const shown = ranked[Number(/** @type {HTMLElement} */ (card).dataset.place)];
  if (!shown || upToDate.has(card)) return;
  upToDate.add(card);
  const { entry, rank } = shown;
  const link = /** @type {HTMLAnchorElement} */ (card.firstElementChild);
  const board = /** @type {HTMLElement} */ (link.firstElementChild);
  const side = entry.mate || entry.open ? (entry.flipped ? "Black " : "White ") : "";
  const task = `${rank}. ${side}${entry.stipulation ?? (entry.open ? "to play" : "")}${entry.unproved ? ", unproved" : ""}`;
  drawBoard(board, entry.flipped, menAfter(entry.fen ?? "8/8/8/8/8/8/8/8", []));
  link.href = linkTo({ entry: entry.id });
  link.replaceChildren(
    board,
    make(
      "p",
      { className: "head" },
      make("b", {}, task),
      make("span", { className: "points spoiler" }, scoreText(entry)),
    ),
    make(
      "p",
      { className: "brief spoiler" },
      entry.solution ? standoutMotifs(entry.solution) : (entry.faults[0] ?? entry.message ?? "Sound"),
    ),
    make(
      "p",
      { className: "brief faint spoiler", title: description(entry) },
      description({ ...entry, outcome: null }),
    ),
    entry.outcome ? make("p", { className: "fate faint spoiler" }, `move ${entry.move}, ${entry.outcome}`) : "",
  );
  link.nextSibling?.remove();
  card.append(gameLink(entry));
}

/**
 * The same entries, with those that repeat an idea after all the others.
 * @param {{ entry: Entry, rank: number }[]} entries
 */
function differentIdeasFirst(entries) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @type {typeof entries} */
  const fresh = [];
  /** @type {typeof entries} */
  const repeated = [];
  for (const shown of entries) {
    const idea = shown.entry.solution?.idea ?? "";
    const count = (counts.get(idea) ?? 0) + 1;
    counts.set(idea, count);
    (idea && count <= FIRST_OF_AN_IDEA ? fresh : repeated).push(shown);
  }
  return [...fresh, ...repeated];
}

/** Ranks and filters the entries, and draws the cards that are in sight. */
export function drawGallery() {
  const { entries, offered, puzzle } = report;
  meanPointsByMotif = new Map();
  for (const [id, points] of entries.flatMap(({ solution }) => (solution ? pointsByMotif(solution) : []))) {
    meanPointsByMotif.set(id, (meanPointsByMotif.get(id) ?? 0) + points / entries.length);
  }
  const scored = entries.map((entry) => ({ entry, score: scoreOf(entry) })).sort((a, b) => b.score - a.score || 0);
  ranked = scored
    .map(({ entry }, index) => ({ entry, rank: index + 1 }))
    .filter(({ entry }) => !motifFilter.value || Object.hasOwn(entry.solution?.amounts ?? {}, motifFilter.value));
  const byScore = ranked;
  if (orderChoice.value === "ideas") ranked = differentIdeasFirst(ranked);
  const isByScore = ranked.every((shown, place) => shown === byScore[place]);
  const best = isByScore ? ", best first" : ", different ideas first";
  const cards = byId("cards");
  cards.classList.toggle(
    "mined",
    entries.some((entry) => entry.outcome || entry.link),
  );
  while (cards.children.length < ranked.length) {
    const card = make("li", {}, make("a", { href: "#" }, make("div", { className: "board" })));
    card.dataset.place = `${cards.children.length}`;
    cardObserver.observe(cards.appendChild(card));
  }
  [...cards.children].forEach((card, place) => card.toggleAttribute("hidden", place >= ranked.length));
  upToDate = new WeakSet();
  [...[...cards.children].slice(0, CARDS_ALWAYS_DRAWN), ...nearScreen].forEach(fillCard);
  const count = `${ranked.length < entries.length ? `${ranked.length} of ` : ""}${entries.length} position${entries.length === 1 ? "" : "s"}`;
  const order = puzzle ? " to solve" : entries.some((entry) => entry.solution) ? best : "";
  byId("gallery-title").textContent = entries.length ? count + order : "No position was found";
  byId("partial").textContent =
    offered > entries.length ? `The page holds only the best ${entries.length} of ${offered}.` : "";
}

/**
 * Moves the focus to the card of the entry with this id.
 * @param {string} id
 */
export function focusCard(id) {
  const card = byId("cards").children[ranked.findIndex(({ entry }) => entry.id === id)];
  if (!card) return;
  fillCard(card);
  card.querySelector("a")?.focus({ preventScroll: true });
}

byId("cards").addEventListener(
  "focusin",
  ({ target }) => target instanceof Element && target.parentElement && fillCard(target.parentElement),
);
addEventListener("beforeprint", () => [...byId("cards").children].forEach(fillCard));
