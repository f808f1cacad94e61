// The view of the library: all that the user has made or imported, to search, sort, export and throw away.

import { address, addressOf, linkTo, updateAddress } from "../../report/page/address.js";
import { byId, make, makeButton } from "../../report/page/dom.js";
import { counted } from "../../report/page/words.js";
import { cardOf, makeCard } from "./cards.js";
import { fillEncodingMenu, setOptions } from "./choices.js";
import { offerExport } from "./exports.js";
import { control, fill, onInput, valuesOf } from "./forms.js";
import { importFile, saveBackup } from "./importing.js";
import { changeWithUndo, moveToBin } from "./items.js";
import { attempt, listMessages, onClick, tell } from "./messages.js";
import { collectionNames, inputOf } from "./problem.js";
import { SearchSlot } from "./search-slot.js";
import { collectionSource } from "./sources.js";
import { allItems, deleteItems, subscribe } from "./store.js";

/** @import { Card } from "./cards.js" */
/** @import { Problem } from "./problem.js" */
/** @import { Stored } from "./store.js" */

const CARDS_AT_A_TIME = 60;
const BIN = "bin";
/** Each shelf has a title, and holds some kinds of item. @type {Record<string, [string, ...string[]]>} */
const SHELVES = {
  problems: ["Problems", "problem"],
  results: ["Results", "run"],
  schemes: ["Schemes", "scheme"],
  worksheets: ["Worksheets", "worksheet"],
  games: ["Games", "game", "banqi"],
  tastes: ["Tastes", "taste"],
  scripts: ["Scripts", "script"],
  [BIN]: ["Bin"],
};

const view = byId("library");
const form = byId("library-search");
const fileInput = /** @type {HTMLInputElement} */ (byId("import-file"));
const slot = new SearchSlot(byId("import-progress"));
/** The items that pass the search. @type {{ item: Stored, card: Card }[]} */
let found = [];
let limit = CARDS_AT_A_TIME;

const shelf = () => Object.keys(SHELVES).find((name) => name === address().get("shelf")) ?? "problems";
const foundItems = () => found.map(({ item }) => item);

/**
 * A text in lower case and without accents, which people seldom type.
 * @param {string} text
 */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** @param {Stored} item */
function shelfOf({ kind, isBinned }) {
  return isBinned ? BIN : Object.keys(SHELVES).find((name) => SHELVES[name].includes(kind, 1));
}

function draw() {
  const collection = shelf() === "problems" ? (address().get("collection") ?? "") : "";
  const search = address().get("search") ?? "";
  const words = folded(search).split(/\s+/);
  const cards = allItems().flatMap((item) => {
    const card = cardOf(item);
    const text = search && card ? folded([card.title, ...card.lines, ...(card.hiddenWords ?? [])].join(" ")) : "";
    return card && words.every((word) => text.includes(word)) ? [{ item, card }] : [];
  });
  const isInCollection = (/** @type {Stored} */ item) => /** @type {Problem} */ (item).collection === collection;
  found = cards.filter(({ item }) => shelfOf(item) === shelf() && (!collection || isInCollection(item)));

  drawShelves(cards.map(({ item }) => shelfOf(item)));
  const options = collectionNames().map((name) => make("option", { value: name }, name));
  setOptions(control(form, "collection"), [make("option", { value: "" }, "All problems"), ...options]);
  fill(form, { search, collection });
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (view.querySelectorAll("[data-shelves]"))) {
    const isForShelf = part.dataset.shelves === "kept" ? shelf() !== BIN : part.dataset.shelves === shelf();
    part.hidden = !isForShelf || (part instanceof HTMLButtonElement && !found.length);
  }
  byId("library-cards").replaceChildren(...found.slice(0, limit).map(makeShelvedCard));
  byId("library-more").hidden = found.length <= limit;
  const none = search ? "Nothing on this shelf has those words." : "There is nothing on this shelf yet.";
  byId("library-count").textContent = found.length ? counted(found.length, "item") : none;
}

/** @param {(string | undefined)[]} shelves The shelf of each item that passes the search. */
function drawShelves(shelves) {
  const links = Object.entries(SHELVES).map(([name, [title]]) => {
    const count = shelves.filter((other) => other === name).length;
    const link = make("a", { href: linkTo({ shelf: name, collection: "" }) }, count ? `${title} (${count})` : title);
    link.ariaCurrent = `${name === shelf()}`;
    return link;
  });
  const focused = [...byId("shelves").children].indexOf(/** @type {Element} */ (document.activeElement));
  byId("shelves").replaceChildren(...links);
  links[focused]?.focus();
}

/**
 * A card with the button that bins its item, or brings it back.
 * @param {{ item: Stored, card: Card }} shelved
 */
function makeShelvedCard({ item, card }) {
  const restore = () => changeWithUndo([item], { isBinned: false }, `“${card.title}” is back on its shelf.`);
  const button = item.isBinned
    ? makeButton("Restore", restore, { ariaLabel: `Restore ${card.title}` })
    : makeButton("✕", () => moveToBin([item]), {
        ariaLabel: `Move ${card.title} to the bin`,
        title: "Move to the bin",
      });
  button.className = "corner unprinted";
  button.addEventListener("click", () => byId("library-count").focus({ preventScroll: true }));
  const element = makeCard(item, card);
  element.append(button);
  return element;
}

/**
 * Imports a file, and shows what has come of it.
 * @param {File} file
 */
export async function takeFile(file) {
  const { encoding } = valuesOf(byId("library-tools"));
  const { collection, story, repeated, messages } = await importFile(file, encoding, slot);
  listMessages(byId("import-messages"), messages);
  if (!view.hidden) {
    updateAddress({ shelf: "", search: "", collection });
    draw();
  }
  const dropRepeated = { label: "Move those to the bin", run: () => moveToBin(repeated) };
  if (repeated.length) tell(`${story} Your library had ${repeated.length} of them already.`, dropRepeated);
  else tell(story);
}

export const libraryView = {
  show() {
    limit = CARDS_AT_A_TIME;
    draw();
  },
};

fillEncodingMenu(control(view, "encoding"));
subscribe(({ ids, copies }) => (ids.length || copies.length) && !view.hidden && draw());
onInput(form, (name, value) => {
  updateAddress({ [name]: value });
  libraryView.show();
});
fileInput.addEventListener("change", () => {
  const file = fileInput.files?.[0];
  // The same file may be chosen again, with another encoding.
  fileInput.value = "";
  if (file) attempt(() => takeFile(file));
});
onClick("import", () => fileInput.click());
onClick("backup", saveBackup);
onClick("library-more", () => {
  limit += CARDS_AT_A_TIME;
  draw();
});
onClick("library-export", () => {
  const problems = /** @type {Problem[]} */ (foundItems());
  const name = address().get("collection") || "My problems";
  offerExport({ name, inputs: problems.map((problem) => inputOf(problem)), command: "solve" });
});
onClick("library-ask", () => {
  location.hash = addressOf({ view: "collection", source: collectionSource(address().get("collection") ?? "") });
});
onClick("library-move", () => {
  const what = counted(found.length, "problem");
  const collection = prompt(
    `Move ${what} to the collection with this name:`,
    address().get("collection") ?? "",
  )?.trim();
  if (collection === undefined) return;
  const moved = foundItems();
  updateAddress({ collection });
  changeWithUndo(moved, { collection }, `Moved ${what}.`);
});
onClick("library-bin", () => moveToBin(foundItems()));
onClick("empty-bin", async () => {
  if (confirm(`Delete ${counted(found.length, "item")} for good? This cannot be undone.`))
    await deleteItems(foundItems());
});
