// Takes problems into the library from a file or a pasted text, and saves and restores the whole of it.

import { addressOf } from "../../report/page/address.js";
import { download } from "../../report/page/dom.js";
import { counted } from "../../report/page/words.js";
import { withTitles } from "./choices.js";
import { BLANKS, linkToItem, listItems } from "./items.js";
import { tell } from "./messages.js";
import { createProblem, inOrder, settingAt } from "./problem.js";
import { SearchSlot, messagesOf } from "./search-slot.js";
import { MAX_FILE_BYTES } from "./server.js";
import { allItems, getItem, loadPage, newId, saveItems } from "./store.js";

/** @import { Report } from "../../report/page/model.js" */
/** @import { Outcome } from "./search-slot.js" */
/** @import { Stored } from "./store.js" */

/** @typedef {{ krasaLibrary: number, items: Stored[], pages: Record<string, Report> }} Backup */

export const ENCODING_ADVICE = "Some of its letters cannot be read. Choose the file's encoding, and try again.";
const BACKUP_FORMAT = 1;
/** A backup has this within its first bytes, however it has been laid out. */
const BACKUP_MARK = '"krasaLibrary"';
const BYTES_WITH_MARK = 40;

/**
 * Refuses a file that no request can carry.
 * @param {File} file
 */
export function checkSize({ size, name }) {
  if (!size) throw new Error(`${name} is empty`);
  if (size >= MAX_FILE_BYTES) throw new Error(`${name} is over 64 MiB, which only the command line can take`);
}

/**
 * The problems in what `read` has given. It throws if there are none.
 * @param {Outcome} outcome
 * @param {string} collection
 * @param {string} stipulation That of a problem which states none, and has no play of its own.
 */
function problemsOf({ output, notices }, collection, stipulation = "") {
  /** @type {{ games: number, problems: { setting: any, original: ?string, fairy: boolean }[] }} */
  const { games, problems } = JSON.parse(output);
  if (!problems.length) {
    const cause = games ? "it holds games, which the Collection view can mine" : notices[0]?.cause;
    throw new Error(`no problem was found: ${withTitles(cause ?? "it holds no position")}`);
  }
  const created = problems.map(({ setting, original, fairy }) => {
    const stated = { ...setting, stipulation: setting.stipulation || (setting.solution ? "" : stipulation) };
    return createProblem(stated, { collection, original: original ?? "", isFairy: fairy });
  });
  return inOrder(created);
}

/**
 * Opens a pasted problem in the editor. Several become a collection.
 * @param {string} text
 * @param {string} stipulation The one that is set in the editor.
 */
export async function importText(text, stipulation) {
  const outcome = await new SearchSlot().run("read", { input: text, format: "page" });
  const problems = problemsOf(outcome, "", stipulation);
  const collection = problems.length > 1 ? `Pasted on ${new Date().toLocaleDateString("en-GB")}` : "";
  saveItems(problems.map((problem) => ({ ...problem, collection })));
  location.hash = linkToItem(problems[0]);
  const see = { label: "See them", run: () => (location.hash = addressOf({ view: "library", collection })) };
  if (collection) tell(`This is the first of ${problems.length} problems, which are all in your library.`, see);
}

/**
 * What two problems share if they have the same men, stipulation and twins.
 * @param {import("./problem.js").Problem} problem
 */
function diagramKey(problem) {
  const { board, stipulation, twins } = settingAt(problem);
  return [board, stipulation, twins.toLowerCase()].join(" ");
}

/**
 * Takes the problems of a file as a collection, or restores a backup. Returns what the user should know.
 * @param {File} file
 * @param {string} encoding
 * @param {SearchSlot} slot
 */
export async function importFile(file, encoding, slot) {
  if ((await file.slice(0, BYTES_WITH_MARK).text()).includes(BACKUP_MARK)) {
    return { collection: "", story: await restoreBackup(file), repeated: [], messages: [] };
  }
  checkSize(file);
  const outcome = await slot.run("read", { input: file.name, encoding: encoding || null, format: "page" }, { file });
  if (outcome.stopped) throw new Error("stopped, so nothing was imported");
  if (outcome.notices.some(({ needsEncoding }) => needsEncoding)) {
    throw new Error(`${file.name} was not imported. ${ENCODING_ADVICE}`);
  }
  const collection = file.name.replace(/(\.\w+)?(\.gz|\.zst)?$/, "") || file.name;
  const problems = problemsOf(outcome, collection);
  const known = new Set(listItems("problem").map(diagramKey));
  const repeated = problems.filter((problem) => known.has(diagramKey(problem)));
  await saveItems(problems);
  const story = `Imported ${counted(problems.length, "problem")} into “${collection}”, of ${outcome.summary}.`;
  return { collection, story, repeated, messages: messagesOf(outcome.notices) };
}

/** Saves the whole library as one file. */
export async function saveBackup() {
  const items = allItems().filter(({ kind }) => Object.hasOwn(BLANKS, kind));
  /** @type {Backup} */
  const backup = { krasaLibrary: BACKUP_FORMAT, items, pages: {} };
  for (const key of new Set(items.flatMap(({ page }) => page || []))) {
    const report = await loadPage(key).catch(() => undefined);
    if (report) backup.pages[key] = report;
  }
  download(`krasa library ${new Date().toISOString().slice(0, 10)}.json`, JSON.stringify(backup));
}

/**
 * Whether a value from a backup has the fields of its kind, with their types.
 * @param {any} item
 */
function isItem(item) {
  if (typeof item?.id !== "string" || !Object.hasOwn(BLANKS, item.kind)) return false;
  const blank = /** @type {Record<string, Record<string, unknown>>} */ (BLANKS)[item.kind];
  const hasField = (/** @type {string} */ name) => item[name]?.constructor === blank[name]?.constructor;
  return Object.keys(blank).every(hasField) && (item.kind !== "problem" || item.history[item.now]?.changes);
}

/**
 * Adds what a backup has and the library lacks. An item that differs from the library's comes as a copy.
 * @param {File} file
 */
async function restoreBackup(file) {
  const damaged = new Error(`${file.name} is a backup that is damaged or cut short, so nothing was restored`);
  /** @type {Backup} */
  const backup = await new Response(file).json().catch(() => Promise.reject(damaged));
  if (backup.krasaLibrary > BACKUP_FORMAT) throw new Error(`${file.name} is a backup from a later release of krasa`);
  if (!Array.isArray(backup.items) || !backup.items.every(isItem) || !backup.pages) throw damaged;
  const restored = backup.items.flatMap((item) => {
    const own = getItem(item.id);
    if (own?.changed === item.changed) return [];
    return own ? { ...item, id: newId(), isCopy: true } : item;
  });
  const keys = restored.flatMap(({ page }) => (page && backup.pages[page] ? [page] : []));
  await saveItems(restored, Object.fromEntries(keys.map((key) => [key, backup.pages[key]])));
  return `Restored ${counted(restored.length, "item")}. The library had ${backup.items.length - restored.length} already.`;
}
