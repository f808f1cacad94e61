// The kinds of item in the library, and the ways to change one. Later releases must read all of these.

import { address, addressOf, updateAddress } from "../../report/page/address.js";
import { counted } from "../../report/page/words.js";
import { tell } from "./messages.js";
import { allItems, getItem, newId, saveItems, subscribe } from "./store.js";

/** @import { Entry, Line } from "../../report/page/model.js" */
/** @import { Values } from "./forms.js" */
/** @import { Revision } from "./problem.js" */
/** @import { Setting } from "./setting.js" */
/** @import { Stored } from "./store.js" */

/** @typedef {{ weights: string, set: string[] }} WeightOptions A built-in profile, and changes to it. */
/** @typedef {{ fen: string, flipped: boolean, task: string, credit: string, answer: Line[], entry: ?Entry }} Exercise */
/** @typedef {{ better: Setting, worse: Setting }} Preference */
/** @typedef {{ lessons: { title: string, liked: boolean }[], agreement: number, startingAgreement: number, pairs: number }} Fit */

/** What an item of each kind has besides what all have, and how it starts. */
export const BLANKS = {
  problem: {
    collection: "",
    /** @type {Revision[]} */
    history: [],
    /** The index in the history of the setting that is shown. */
    now: 0,
    /** What else its record said of it. @type {Record<string, string>} */
    fields: {},
    /** Its entry in Olive's format as it came, or "". */
    original: "",
    /** Whether only that entry states it in full, so that it cannot be edited. */
    isFairy: false,
  },
  run: {
    title: "",
    summary: "",
    /** @type {string[]} */
    messages: [],
    /** How it was scored. The name of the weights is "" if it was only tested. @type {WeightOptions} */
    scoring: { weights: "", set: [] },
    /** What its sliders have changed. @type {Record<string, number>} */
    changedWeights: {},
    /** The position of its first entry. */
    fen: "",
    page: "",
  },
  scheme: {
    board: "8/8/8/8/8/8/8/8",
    /** The fields of the form. @type {Values} */
    form: {},
    /** The id of its last run. */
    run: "",
  },
  worksheet: { title: "", exercises: /** @type {Exercise[]} */ ([]) },
  game: { side: "w", level: 2, moves: /** @type {string[]} */ ([]), resigned: false },
  banqi: { start: "", seed: 0, first: true, level: 3, moves: /** @type {string[]} */ ([]), resigned: false },
  taste: {
    title: "",
    /** Where its pairs come from. */
    source: "",
    /** @type {Preference[]} */
    preferences: [],
    /** It has no changes until it has been fitted. @type {WeightOptions} */
    scoring: { weights: "problemist", set: [] },
    toml: "",
    /** @type {Fit} */
    fit: { lessons: [], agreement: 0, startingAgreement: 0, pairs: 0 },
  },
  script: { title: "", script: "", source: "", line: "" },
};

/** @typedef {keyof typeof BLANKS} Kind */
/**
 * @template {Kind} K
 * @typedef {Stored & (typeof BLANKS)[K]} Item
 */

/** The view that shows each kind. @type {Record<string, string>} */
const VIEWS = { problem: "editor", run: "results", scheme: "compose" };
/** The id in an address that asks for a new item. */
export const NEW = "new";

/**
 * An item that is not yet in the library.
 * @template {Kind} K
 * @param {K} kind
 * @param {Partial<Item<K>>} content
 * @returns {Item<K>}
 */
export function createItem(kind, content = {}) {
  return { id: newId(), kind, revision: "", changed: Date.now(), ...BLANKS[kind], ...content };
}

/**
 * @template {Kind} K
 * @param {K} kind
 * @param {?string} id
 */
export function findItem(kind, id) {
  const item = getItem(id ?? "");
  return item?.kind === kind ? /** @type {Item<K>} */ (item) : undefined;
}

/**
 * The items of a kind that are not in the bin, the latest first.
 * @template {Kind} K
 * @param {K} kind
 */
export function listItems(kind) {
  return /** @type {Item<K>[]} */ (allItems().filter((item) => item.kind === kind && !item.isBinned));
}

/**
 * The address at which an item is shown.
 * @param {Stored} item
 * @param {Record<string, string>} more
 */
export function linkToItem({ kind, id }, more = {}) {
  return addressOf({ view: VIEWS[kind] ?? kind, id, ...more });
}

/**
 * Changes some fields of items, and offers to undo that for as long as they keep those values.
 * @param {Stored[]} items
 * @param {Record<string, unknown>} changes
 * @param {string} story What has been done.
 */
export function changeWithUndo(items, changes, story) {
  const latest = (/** @type {Stored} */ item) => getItem(item.id) ?? item;
  /** @param {any} item */
  const fieldsOf = (item) => Object.fromEntries(Object.keys(changes).map((name) => [name, item[name]]));
  const undo = () => {
    const unchanged = items.filter((item) => JSON.stringify(fieldsOf(latest(item))) === JSON.stringify(changes));
    saveItems(unchanged.map((item) => ({ ...latest(item), ...fieldsOf(item) })));
    if (unchanged.length < items.length) tell("What has been changed again since then stays as it is.");
  };
  saveItems(items.map((item) => ({ ...latest(item), ...changes })));
  tell(story, { label: "Undo", run: undo });
}

/** @param {Stored[]} binned */
export function moveToBin(binned) {
  changeWithUndo(binned, { isBinned: true }, `Moved ${counted(binned.length, "item")} to the bin.`);
}

/**
 * The item that a view is working on. A new one enters the library only when it is first changed.
 * @template {Kind} K
 */
export class OpenItem {
  /**
   * @param {K} kind
   * @param {HTMLElement} view
   * @param {(isRemote: boolean) => void} onChange Hears of each change to the item while the view is shown.
   * @param {() => Partial<Item<K>>} start Gives what a new item has.
   */
  constructor(kind, view, onChange, start = () => ({})) {
    this.kind = kind;
    this.view = view;
    this.start = start;
    /** The item as it was when it was last opened or changed here. */
    this.draft = createItem(kind);
    subscribe(({ ids, isRemote }) => ids.includes(this.draft.id) && !view.hidden && onChange(isRemote));
  }

  get item() {
    return findItem(this.kind, this.draft.id) ?? this.draft;
  }

  get isSaved() {
    return Boolean(getItem(this.draft.id));
  }

  /** The one that this tab last worked on, or else the latest. */
  get latest() {
    return this.isSaved && !this.item.isBinned ? this.item : listItems(this.kind).at(0);
  }

  /** Opens the item that the address names, or else the latest, or else a new one. */
  openFromAddress() {
    const id = address().get("id");
    const item = id ? findItem(this.kind, id) : this.latest;
    if (id && id !== NEW && !item) tell("That link leads to something that is not in this browser's library.");
    this.open(item ?? createItem(this.kind, this.start()));
  }

  /** @param {Item<K>} item */
  open(item) {
    this.draft = item;
    if (!this.view.hidden) updateAddress({ id: this.isSaved ? item.id : NEW });
  }

  /** @param {Partial<Item<K>>} changes */
  update(changes) {
    this.draft = { ...this.item, ...changes, changed: Date.now(), isBinned: false };
    if (!this.view.hidden && address().get("id") !== this.draft.id) updateAddress({ id: this.draft.id });
    saveItems([this.draft]);
  }
}
