// The user's library, in IndexedDB. Every item is also in memory, so that reading it never waits.
//
// Each change gives an item a new revision. A tab that finds a revision there which it has never
// seen has been overtaken by another tab, and keeps that tab's item as a copy.

/** @import { Report } from "../../report/page/model.js" */

/**
 * @typedef {object} Stored What every item has.
 * @property {string} id
 * @property {string} kind
 * @property {string} revision
 * @property {number} changed When, in milliseconds.
 * @property {boolean} [isBinned]
 * @property {boolean} [isCopy] Whether it was kept from being overwritten.
 * @property {string} [page] The key of its report. Those are large, and are read only when they are needed.
 */

/** @typedef {{ ids: string[], isRemote: boolean, copies: Stored[] }} Change */

const DATABASE = "krasa";
const VERSION = 1;

/** @type {?IDBDatabase} */
let database = null;
/** @type {Map<string, Stored>} */
const items = new Map();
/** @type {Set<string>} */
const seenRevisions = new Set();
/** The ids of the items that are being written, once for each write. @type {string[]} */
const writing = [];
/** The items that the browser has refused to keep. @type {Set<string>} */
const unsaved = new Set();
/** The reports that it has not kept yet. @type {Map<string, Report>} */
const unsavedPages = new Map();
/** @type {((change: Change) => void)[]} */
const listeners = [];
const otherTabs = new BroadcastChannel("krasa library");

/** Why the browser keeps nothing. @type {"" | "full" | "blocked"} */
export let trouble = "";

export function newId() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

/**
 * Runs `work` in one transaction. The promise gives what it returns, once all is on the disk.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(items: IDBObjectStore, pages: IDBObjectStore) => T} work
 * @returns {Promise<T>}
 */
function transact(mode, work) {
  return new Promise((resolve, reject) => {
    if (!database) throw new Error("the library is not open");
    const transaction = database.transaction(["items", "pages"], mode);
    const result = work(transaction.objectStore("items"), transaction.objectStore("pages"));
    transaction.oncomplete = () => resolve(result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @param {Stored} item */
function remember(item) {
  items.set(item.id, item);
  seenRevisions.add(item.revision);
}

/**
 * @param {string[]} ids
 * @param {Partial<Change>} details
 */
function announce(ids, details = {}) {
  for (const listener of listeners) listener({ ids, isRemote: false, copies: [], ...details });
}

/**
 * Calls a function whenever items have changed, in this tab or another, or the store's trouble has.
 * @param {(change: Change) => void} listener
 */
export function subscribe(listener) {
  listeners.push(listener);
}

/** @param {unknown} error */
function troubleOf(error) {
  return error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";
}

/** Reads the library. If the browser does not allow that, it lives in memory alone. */
export async function openStore() {
  try {
    database = await new Promise((resolve, reject) => {
      const request = indexedDB.open(DATABASE, VERSION);
      request.onupgradeneeded = () => {
        request.result.createObjectStore("items", { keyPath: "id" });
        request.result.createObjectStore("pages");
      };
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
    // A later release must be able to upgrade the database while this tab is open.
    database?.addEventListener("versionchange", () => database?.close());
    const { result } = await transact("readonly", (stored) => stored.getAll());
    result.filter(({ id }) => !unsaved.has(id)).forEach(remember);
  } catch (error) {
    trouble = troubleOf(error);
  }
  announce([]);
}

/**
 * Reads the items that another tab has changed. One with changes of this tab's that are still to be
 * written stays as it is, and their writing will find the conflict.
 * @param {string[]} ids
 */
async function reload(ids) {
  const requests = await transact("readonly", (stored) => ids.map((id) => stored.get(id)));
  for (const [index, { result }] of requests.entries()) {
    const id = ids[index];
    if (writing.includes(id) || unsaved.has(id)) continue;
    if (result) remember(result);
    else items.delete(id);
  }
  announce(ids, { isRemote: true });
}

/**
 * Whether the item that a write has replaced holds a change that this tab has never seen.
 * @param {Stored | undefined} replaced
 * @param {Stored} written
 */
function isOtherTabsWork(replaced, written) {
  const contentOf = (/** @type {Stored} */ item) => JSON.stringify({ ...item, revision: "", changed: 0 });
  return replaced && !seenRevisions.has(replaced.revision) && contentOf(replaced) !== contentOf(written);
}

/**
 * Writes items as they now are in memory. Those that the browser refuses stay there.
 * @param {string[]} ids
 */
async function write(ids) {
  const written = ids.flatMap((id) => items.get(id) ?? []);
  const pages = [...unsavedPages].filter(([key]) => written.some(({ page }) => page === key));
  writing.push(...ids);
  try {
    const replaced = await transact("readwrite", (stored, storedPages) => {
      const earlier = written.map(({ id }) => stored.get(id));
      for (const item of written) stored.put(item);
      for (const [key, report] of pages) storedPages.put(report, key);
      // With this, the browser finishes the transaction even if the tab is closed at once.
      stored.transaction.commit();
      return earlier;
    });
    for (const id of ids) unsaved.delete(id);
    for (const [key, report] of pages) if (unsavedPages.get(key) === report) unsavedPages.delete(key);
    if (!unsaved.size) trouble = "";
    otherTabs.postMessage(ids);
    const overtaken = replaced.filter(({ result }, index) => isOtherTabsWork(result, written[index]));
    const copies = overtaken.map(({ result }) => ({ ...result, id: newId(), isCopy: true }));
    if (copies.length) await saveItems(copies);
    announce([], { copies });
  } catch (error) {
    for (const id of ids) unsaved.add(id);
    trouble = database ? troubleOf(error) : trouble;
    announce([]);
  } finally {
    for (const id of ids) writing.splice(writing.indexOf(id), 1);
  }
}

/** @param {string} id */
export function getItem(id) {
  return items.get(id);
}

/** All items, the one that was changed last first. */
export function allItems() {
  return [...items.values()].sort((a, b) => b.changed - a.changed);
}

/**
 * Puts items into the library, in the place of any with the same ids.
 * @param {Stored[]} changed
 * @param {Record<string, Report>} pages Their reports, by their keys.
 */
export function saveItems(changed, pages = {}) {
  for (const item of changed) remember({ ...item, revision: newId() });
  for (const [key, report] of Object.entries(pages)) unsavedPages.set(key, report);
  const ids = changed.map(({ id }) => id);
  const written = write(ids);
  announce(ids);
  return written;
}

/**
 * Saves something that krasa has worked out about an item. It can be worked out again, so it gives
 * way to any change that another tab has made, and is itself no change that could overtake one.
 * @param {Stored} item
 */
export async function annotateItem(item) {
  remember(item);
  await transact("readwrite", (stored) => {
    const request = stored.get(item.id);
    request.onsuccess = () => request.result?.revision === item.revision && stored.put(item);
  }).catch(() => {});
}

/**
 * Removes items for good, with the reports that no other item has. They stay in sight until they
 * have left the disk, since a reload before that would bring them back.
 * @param {Stored[]} removed
 */
export async function deleteItems(removed) {
  const ids = new Set(removed.map(({ id }) => id));
  const kept = allItems().filter(({ id }) => !ids.has(id));
  const keptPages = new Set(kept.map(({ page }) => page));
  const pages = removed.flatMap(({ page }) => (page && !keptPages.has(page) ? [page] : []));
  if (database) {
    await transact("readwrite", (stored, storedPages) => {
      for (const id of ids) stored.delete(id);
      for (const key of pages) storedPages.delete(key);
    });
    otherTabs.postMessage([...ids]);
  }
  for (const id of ids) {
    items.delete(id);
    unsaved.delete(id);
  }
  for (const key of pages) unsavedPages.delete(key);
  announce([...ids]);
  if (database) await saveAgain();
}

/** Tries once more to write what the browser has refused, since there may now be room for it. */
export async function saveAgain() {
  if (!database) await openStore();
  for (const id of [...unsaved]) await write([id]);
  if (database && !unsaved.size) trouble = "";
  announce([]);
}

/**
 * The report that is kept under a key.
 * @param {string} key
 * @returns {Promise<Report | undefined>}
 */
export async function loadPage(key) {
  return unsavedPages.get(key) ?? (await transact("readonly", (_, pages) => pages.get(key))).result;
}

otherTabs.addEventListener("message", ({ data }) => database && reload(data));
addEventListener("beforeunload", (event) => {
  if (unsaved.size || writing.length) event.preventDefault();
});
