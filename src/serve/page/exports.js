// The dialog that saves problems or results as a file.

import { byId, download, make, makeButton } from "../../report/page/dom.js";
import { isSolvable, partsOf } from "../../report/page/model.js";
import { counted, sentence } from "../../report/page/words.js";
import { withTitles } from "./choices.js";
import { causeOf } from "./messages.js";
import { SearchSlot } from "./search-slot.js";
import { fetchSavedPage } from "./server.js";
import { settingLine } from "./setting.js";

/** @import { Entry, Report } from "../../report/page/model.js" */
/** @import { WeightOptions } from "./items.js" */
/** @import { Outcome } from "./search-slot.js" */
/** @import { Fields } from "./requests.js" */

/**
 * @typedef {object} Exportable
 * @property {string} name The file's, without its extension.
 * @property {string[]} inputs The problems, as the input of a request.
 * @property {"solve" | "score" | "rank"} command What gives their answers.
 * @property {WeightOptions} [scoring] The weights of a command that scores.
 * @property {Report} [report] Their page, if it has been made already.
 * @property {Fields} [solveOptions] What `solve` needs to know besides.
 * @property {boolean} [isOpenPlay] Whether `solve` cannot answer them.
 */

/**
 * @typedef {object} Format
 * @property {string} title
 * @property {string} use
 * @property {string} extension
 * @property {boolean} [isPuzzle]
 * @property {boolean} [isUnsolved]
 * @property {boolean} [printsPlay] Whether it is for the solution, and has no place for a score.
 * @property {boolean} [needsLegalPosition]
 */

/** @type {Format[]} */
const FORMATS = [
  { title: "Web page", use: "To play through, with no need for krasa", extension: "html" },
  { title: "Puzzle page", use: "For pupils: it gives nothing away", extension: "html", isPuzzle: true },
  { title: "Olive", use: "With the solutions", extension: "olv", printsPlay: true },
  { title: "Olive, as it is", use: "At once, with nothing solved", extension: "olv", isUnsolved: true },
  { title: "PGN", use: "For a Lichess study, or a database", extension: "pgn", needsLegalPosition: true },
  { title: "EPD", use: "One position a line", extension: "epd", needsLegalPosition: true },
  { title: "LaTeX", use: "Diagrams and solutions to typeset", extension: "tex", printsPlay: true },
  { title: "SVG", use: "The diagrams as a picture", extension: "svg" },
  { title: "Text", use: "The report", extension: "txt" },
  { title: "CSV", use: "For a spreadsheet", extension: "csv" },
  { title: "JSON", use: "For programs", extension: "json" },
];
/** The formats that have room for the whole solution of a problem. */
const WITH_TREE = ["html", "olv", "pgn", "tex", "txt", "json"];
const MAX_NAME_LENGTH = 80;
const MAX_MESSAGES = 5;

const dialog = /** @type {HTMLDialogElement} */ (byId("export"));
const slot = new SearchSlot(byId("export-progress"));

/**
 * A name that every system takes for a file.
 * @param {string} title
 * @param {string} extension
 */
export function fileName(title, extension) {
  const name = title.replace(/[\\/:*?"<>|\p{C}]+/gu, " ").replace(/^[\s.]+/, "");
  return `${name.slice(0, MAX_NAME_LENGTH).trim() || "chess"}.${extension}`;
}

/**
 * The same entries, each part with what a pupil needs to solve it. One that was only tested lacks that.
 * @param {Entry[]} entries
 * @param {SearchSlot} searching
 * @returns {Promise<Entry[]>}
 */
export async function withPuzzles(entries, searching) {
  const parts = entries.flatMap(partsOf);
  const lacking = parts.filter((part) => !isSolvable(part) && part.keys.length && part.stipulation && !part.open);
  if (!lacking.length) return entries;
  const input = lacking.map(({ fen, stipulation }) => {
    const [board, turn, castling, passed] = (fen ?? "").split(" ");
    return settingLine({ board, turn, castling, passed, stipulation: stipulation ?? "" });
  });
  const { output, stopped } = await searching.run("solve", { input, puzzle: true, format: "page" });
  if (stopped) throw new Error("stopped before the puzzles were ready");
  /** @type {Entry[]} */
  const solved = JSON.parse(output).entries;
  const completed = (/** @type {Entry} */ part) => {
    const answer = solved[lacking.indexOf(part)];
    if (!answer || !isSolvable(answer)) return part;
    const { steps, sections, mainLine, exhaustive, helped, mate } = answer;
    return { ...part, steps, sections, mainLine, exhaustive, helped, mate, findings: [], whole: [] };
  };
  return entries.map((entry) => ({ ...completed(entry), twins: entry.twins.map(completed) }));
}

/**
 * The text of a page that shows a report, and needs nothing else.
 * @param {Report} report
 */
export async function savedPage(report) {
  // The user's notes and files are in these, and are not for those who get the page.
  const entries = report.entries.map((entry) => ({ ...entry, record: undefined, setting: undefined }));
  const data = JSON.stringify({ ...report, entries }).replaceAll("<", "\\u003c");
  return (await fetchSavedPage()).replace("/*data*/", () => data);
}

/**
 * Has krasa write a format.
 * @param {Exportable} what
 * @param {Format} format
 */
function write({ inputs, command, scoring, solveOptions, isOpenPlay }, { extension, isUnsolved, printsPlay }) {
  const fields = { input: inputs, format: extension === "html" ? "page" : extension, bom: extension === "csv" };
  if (isUnsolved) return slot.run("read", fields);
  const solves = command === "solve" || (printsPlay && command === "score" && !isOpenPlay);
  if (!solves) return slot.run(command, { ...fields, ...scoring, time: "inf" });
  return slot.run("solve", { ...fields, ...solveOptions, tree: WITH_TREE.includes(extension) });
}

/**
 * Saves a file, and returns what the user should know about it.
 * @param {Exportable} what
 * @param {Format} format
 */
async function save(what, format) {
  const name = fileName(what.name, format.extension);
  const isPage = format.extension === "html";
  /** @type {?Outcome} */
  const outcome = isPage && what.report ? null : await write(what, format);
  const notices = outcome?.notices ?? [];
  const failure = notices.find(({ kind }) => kind === "unanswered");
  if (outcome?.stopped) throw new Error("stopped, so nothing was saved");
  if (failure && what.inputs.length === 1 && format.needsLegalPosition && !hasPosition(outcome?.output ?? "")) {
    throw new Error(`nothing was saved: ${withTitles(failure.cause)}`);
  }
  if (isPage) {
    const report = what.report ?? JSON.parse(outcome?.output ?? "");
    const entries = format.isPuzzle ? await withPuzzles(report.entries, slot) : report.entries;
    download(name, await savedPage({ ...report, entries, puzzle: Boolean(format.isPuzzle) }));
  } else {
    download(name, outcome?.output ?? "");
  }
  const causes = [...new Set(notices.map(({ cause }) => sentence(withTitles(cause))))];
  const rest =
    causes.length > MAX_MESSAGES ? [`There are ${counted(causes.length - MAX_MESSAGES, "more message")}.`] : [];
  return [`Saved as ${name}.`, ...causes.slice(0, MAX_MESSAGES), ...rest];
}

/**
 * Whether a text of EPD or PGN has a board in it.
 * @param {string} text
 */
function hasPosition(text) {
  return /(\w+\/){7}\w+/.test(text);
}

/**
 * @param {string[]} lines
 * @param {string} className
 */
function say(lines, className = "") {
  byId("export-result").replaceChildren(...lines.map((line) => make("p", { className }, line)));
}

/**
 * Opens the dialog.
 * @param {Exportable} what
 */
export function offerExport(what) {
  if (!what.inputs.length) throw new Error("there is nothing to export");
  const buttons = FORMATS.map((format) => {
    const label = make("span", {}, make("b", {}, format.title), make("span", { className: "faint" }, format.use));
    return makeButton(label, async () => {
      say([]);
      await save(what, format).then(say, (error) => causeOf(error) && say([causeOf(error)], "wrong"));
    });
  });
  byId("export-title").textContent =
    `Export ${what.inputs.length > 1 ? counted(what.inputs.length, "position") : what.name}`;
  byId("export-formats").replaceChildren(...buttons);
  say([]);
  dialog.showModal();
}

dialog.addEventListener("close", () => slot.cancel());
byId("export-close").onclick = () => dialog.close();
