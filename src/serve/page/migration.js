// Carries into the library what release 2 kept in `localStorage` and `sessionStorage`.
//
// The old values stay where they are. The library has a mark for each that it has taken, so that none
// comes twice, not even from two tabs at once.

import { menOf } from "../../report/page/men.js";
import { loadStored, store } from "../../report/page/storage.js";
import { SCRIPT_KEY } from "./banqi-men.js";
import { createItem } from "./items.js";
import { tell } from "./messages.js";
import { blankEntry, upgradedLine, upgradedReport } from "./old-report.js";
import { createProblem, edited } from "./problem.js";
import { EMPTY_SETTING, settingInLink } from "./setting.js";
import { getItem, saveItems } from "./store.js";

/** @import { Report } from "../../report/page/model.js" */
/** @import { Problem } from "./problem.js" */
/** @import { Stored } from "./store.js" */

/** @typedef {{ items: Stored[], report?: Report }} Carried */

/** An edit by hand changes no more squares than this. */
const MAX_SQUARES_OF_AN_EDIT = 2;

/**
 * Whether one board follows from another by an edit, a shift or a mirror, and is not another problem.
 * @param {string} earlier
 * @param {string} later
 */
function isSameProblem(earlier, later) {
  const before = menOf(earlier);
  const after = menOf(later);
  const squares = [...new Set([...before.keys(), ...after.keys()])];
  const changed = squares.filter((square) => before.get(square) !== after.get(square));
  const hasSameMen = [...before.values()].sort().join() === [...after.values()].sort().join();
  const isCleared = before.size > 0 && after.size === 0;
  return !isCleared && (hasSameMen || changed.length <= MAX_SQUARES_OF_AN_EDIT);
}

/**
 * Release 2 had one list of settings for all problems. It is cut where a new problem began.
 * @param {{ settings: Record<string, string>[], now: number }} old
 * @returns {Carried}
 */
function problemsOf({ settings, now }) {
  /** @type {Problem[]} */
  const problems = [];
  let board = "";
  let current = { index: 0, step: 0 };
  for (const [place, values] of settings.entries()) {
    const setting = settingInLink(values);
    if (!setting) continue;
    const last = problems.at(-1);
    if (last && isSameProblem(board, setting.board)) Object.assign(last, edited(last, setting));
    else problems.push(createProblem(setting));
    board = setting.board;
    if (place === now) current = { index: problems.length - 1, step: problems[problems.length - 1].now };
  }
  // The editor opens the problem that was changed last, at the step that was shown.
  const items = problems.map((problem, index) =>
    index === current.index
      ? { ...problem, now: current.step }
      : { ...problem, changed: problem.changed - (problems.length - index) * 1000 },
  );
  const hasMen = (/** @type {Problem} */ { history }) =>
    history.some(({ changes }) => changes.board && changes.board !== EMPTY_SETTING.board);
  return { items: items.filter(hasMen) };
}

/**
 * An exercise kept only the words of its task. Those of a directmate still let it be solved on the screen.
 * @param {{ title: string, exercises: { fen: string, flipped: boolean, task: string, credit: string, answer: string[] }[] }} old
 * @returns {Carried}
 */
function worksheetOf({ title, exercises }) {
  const upgraded = exercises.map(({ fen, flipped, task, credit, answer }) => {
    const lines = answer.map(upgradedLine);
    const moves = / to play and mate in (\d+)$/.exec(task)?.[1];
    const sections = [{ title: "Solution", lines }];
    const keys = answer.slice(0, 1).map((line) => line.replace(/^\d+\.+|[!\s].*$/g, ""));
    const stipulation = moves ? `#${moves}` : null;
    const entry = { ...blankEntry(), id: hashOf(fen + task), fen, flipped, task, credit, stipulation, keys, sections };
    return { fen, flipped, task, credit, answer: lines, entry };
  });
  return { items: title || exercises.length ? [createItem("worksheet", { title, exercises: upgraded })] : [] };
}

/**
 * @param {{ page: string, summary: string, notices: string[], origin: { command: string, fields: any } }} old
 * @returns {Carried}
 */
function runOf({ page, summary, notices, origin }) {
  const records = origin.command === "rank" ? `${origin.fields.input}`.split("\n").filter(Boolean) : [];
  const report = upgradedReport(JSON.parse(page), records);
  // The sliders were kept under the path of the page, which was always the root.
  const { weights: changedWeights = {} } = loadStored("sessionStorage", "/", { weights: {} });
  const run = createItem("run", {
    title: "Earlier results",
    summary: summary || "One position",
    messages: notices,
    scoring: { weights: origin.command === "solve" ? "" : `${origin.fields.weights ?? "classic"}`, set: [] },
    changedWeights,
    fen: report.entries[0]?.fen ?? "",
  });
  return { items: [run], report };
}

/** What each old value becomes. @type {["localStorage" | "sessionStorage", string, (old: any) => Carried][]} */
const OLD_VALUES = [
  ["localStorage", "settings", problemsOf],
  ["localStorage", "worksheet", worksheetOf],
  ["localStorage", "game", (game) => ({ items: game.moves.length ? [createItem("game", game)] : [] })],
  [
    "localStorage",
    "banqi",
    ({ chinese, ...game }) => {
      store("localStorage", SCRIPT_KEY, chinese);
      return { items: game.moves.length || game.start ? [createItem("banqi", game)] : [] };
    },
  ],
  ["sessionStorage", "results", runOf],
];

/**
 * The 32-bit FNV-1a hash of a text.
 * @param {string} text
 */
function hashOf(text) {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}

/** Takes over each old value that the library has not taken yet. */
export async function carryOver() {
  for (const [area, key, convert] of OLD_VALUES) {
    const old = loadStored(area, key, null);
    const mark = `earlier-${key}-${hashOf(JSON.stringify(old))}`;
    if (!old || getItem(mark)) continue;
    try {
      const { items, report } = convert(old);
      const named = items.map((item, index) => ({ ...item, id: `${mark}-${index}`, ...(report && { page: mark }) }));
      await saveItems([...named, { id: mark, kind: "mark", revision: "", changed: 0 }], report && { [mark]: report });
    } catch {
      tell(
        `What an earlier krasa kept as “${key}” is damaged and could not be carried over. It has been left as it is.`,
      );
    }
  }
}
