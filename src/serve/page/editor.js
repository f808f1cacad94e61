// The board editor. The verdict, the solution and the score follow each edit.

import { updateAddress } from "../../report/page/address.js";
import { bindBoard, drawBoard, manName, manPicture, menAfter, squareAt } from "../../report/page/board.js";
import { byId, make, onClick } from "../../report/page/dom.js";
import { rounded } from "../../report/page/model.js";
import { columnOf, pointsLabel } from "../../report/page/scores.js";
import { verdictOf } from "../../report/page/solution-view.js";
import { store } from "../../report/page/storage.js";
import { setUpExportMenu } from "./exports.js";
import { reportErrors, sentence } from "./forms.js";
import { makeOffer } from "./offers.js";
import { jsonLines, post, SearchSlot } from "./server.js";
import {
  boardText,
  editHistory,
  EMPTY_SETTING,
  recordSetting,
  setting,
  settingFen,
  settingFields,
  settingOf,
  transformMen,
} from "./setting.js";

/** @import { Men } from "../../report/page/board.js" */
/** @import { Entry, Section } from "../../report/page/model.js" */
/** @import { Setting } from "./setting.js" */

export const solving = new SearchSlot("editor-progress");
export const improving = new SearchSlot("improve-progress");
const termsForm = /** @type {HTMLFormElement} */ (byId("terms"));
const pasted = /** @type {HTMLTextAreaElement} */ (byId("pasted"));
/** The man that a touch places, "." for the eraser, or "" to move men. */
let tool = "";
/** The square of the man that has been picked up. */
let selectedSquare = "";
/** The answer to the setting, with its twins. @type {Entry[]} */
export let editorEntries = [];

const editorMen = () => menAfter(setting().board, []);
/** The weights that are chosen, or else those that suit the stipulation. */
const editorWeights = () => setting().weights || (["+", "="].includes(setting().stipulation) ? "study" : "problemist");
export const scoringFields = () => ({ ...settingFields(), weights: editorWeights() });

/** Draws the editor's board and palette. */
function drawSetting() {
  drawBoard(byId("setting"), false, editorMen(), { classes: { chosen: [selectedSquare] }, interactive: true });
  for (const button of byId("palette").querySelectorAll("button")) button.ariaPressed = `${button.value === tool}`;
}

/** Draws the whole editor, stores the setting, and starts solving it. */
export function drawEditor() {
  drawSetting();
  for (const [name, value] of Object.entries(setting())) {
    const control = /** @type {?HTMLInputElement} */ (termsForm.elements.namedItem(name));
    if (control?.type === "checkbox") control.checked = Boolean(value);
    else if (control && control.value.trim() !== value)
      control.value = value || (name === "weights" ? editorWeights() : "");
  }
  pasted.value = settingFen();
  byId("more-terms").toggleAttribute("open", byId("more-terms").hasAttribute("open") || Boolean(setting().twins));
  byId("undo").toggleAttribute("disabled", editHistory.now === 0);
  byId("redo").toggleAttribute("disabled", editHistory.now === editHistory.settings.length - 1);
  byId("suggestions").replaceChildren();
  improving.cancel();
  updateAddress(setting());
  store("localStorage", "settings", editHistory);
  reportErrors(analyse);
}

/**
 * Changes the setting, as one step that can be undone.
 * @param {Partial<Setting>} changes
 */
function edit(changes) {
  if (recordSetting(changes)) drawEditor();
  else drawSetting();
}

/**
 * Puts these men on the board. Null stands for a shift that is impossible.
 * @param {?Men} men
 */
function editMen(men) {
  selectedSquare = "";
  if (men && boardText(men) !== setting().board) edit({ board: boardText(men), rights: "" });
  else drawSetting();
  if (!men) reportErrors(() => Promise.reject(new Error("a man would fall off the board")));
}

/**
 * Puts a man on a square. A side has one king, so a second takes the first off.
 * @param {string} square
 * @param {string} man
 */
function place(square, man) {
  const men = editorMen();
  for (const [other, old] of men) if (old === man && /k/i.test(man)) men.set(other, ".");
  editMen(men.set(square, man));
}

/**
 * Puts the selected man on a square. Off the board, if there is no square.
 * @param {string} square
 */
function putDown(square) {
  const men = editorMen();
  const man = men.get(selectedSquare) ?? ".";
  men.set(selectedSquare, ".");
  editMen(square ? men.set(square, man) : men);
}

/**
 * Places the chosen man on a square, or picks up or puts down a man there.
 * @param {string} square
 */
function touchSetting(square) {
  const man = editorMen().get(square);
  if (tool) return place(square, man === tool ? "." : tool);
  if (selectedSquare) return putDown(square);
  selectedSquare = man === "." ? "" : square;
  drawSetting();
}

/**
 * Goes back so many edits, or forward if the number is negative.
 * @param {number} steps
 */
function undo(steps) {
  if (!editHistory.settings[editHistory.now - steps]) return;
  editHistory.now -= steps;
  drawEditor();
}

/**
 * The paragraph that says whether a diagram or a twin is sound.
 * @param {Entry} entry
 */
function verdictLine(entry) {
  const word = entry.sound
    ? "Sound."
    : entry.sound === null
      ? entry.fen
        ? "Not settled."
        : "Not a problem yet."
      : "Unsound.";
  return make(
    "p",
    { className: entry.sound ? "" : "wrong" },
    entry.twin ? `${entry.twin}: ` : "",
    make("b", {}, word),
    " ",
    verdictOf(entry),
  );
}

/**
 * An entry's sections with the solution first, and with the twin's name in each title.
 * @param {Entry} entry
 * @returns {Section[]}
 */
function editorSections({ sections, solutionSection, twin }) {
  const solution = sections.filter((_, index) => index === solutionSection);
  const others = sections.filter((_, index) => index !== solutionSection);
  return [...solution, ...others].map(([title, lines]) => [twin ? `${title}, ${twin}` : title, lines]);
}

/** Solves the setting and shows its verdict and solution, and then its score. */
async function analyse() {
  const panels = ["verdict", "editor-column", "editor-beauty"].map(byId);
  panels.forEach((panel) => panel.classList.add("stale"));
  editorEntries = [];
  try {
    const { output, warnings } = await solving.run("solve", {
      ...settingFields(),
      tree: true,
      time: "inf",
      format: "page",
    });
    editorEntries = JSON.parse(output).entries;
    byId("verdict").replaceChildren(
      editorEntries.length ? "" : "Stopped before it was settled.",
      ...editorEntries.map(verdictLine),
      ...warnings.map((warning) => make("p", { className: "faint" }, sentence(warning))),
    );
  } catch (error) {
    if (!(error instanceof Error) || error.name === "AbortError") throw error;
    byId("verdict").replaceChildren(make("p", { className: "wrong" }, make("b", {}, sentence(error.message))));
  }
  byId("editor-task").textContent = editorEntries[0]?.task ?? "Set up a problem";
  byId("editor-column").replaceChildren(...editorEntries.flatMap((entry) => columnOf(editorSections(entry))));
  byId("editor-beauty").replaceChildren();
  panels.forEach((panel) => panel.classList.remove("stale"));
  const isSolved = Boolean(editorEntries[0]?.keys.length) && editorEntries[0].sound !== null;
  for (const id of ["explain", "editor-to-sheet"]) byId(id).toggleAttribute("disabled", !isSolved);
  if (!isSolved) return;
  const [{ score, percentile, summary, message }] = jsonLines(
    (await solving.run("score", { ...scoringFields(), twin: [], duplex: false })).output,
  );
  if (score !== undefined)
    byId("editor-beauty").append(
      make("span", {}, rounded(score)),
      percentile === undefined ? "beauty" : `percentile ${percentile}`,
    );
  byId("verdict").append(make("p", { className: "faint" }, summary ?? (message ? sentence(message) : "")));
}

/**
 * Takes the first problem of a text in any format.
 * @param {string} input
 */
async function importText(input) {
  const [record] = jsonLines(
    await (await post("solve", { input, shard: "1/1000000000", time: 0.3, "max-lines": 1000 })).text(),
  );
  if (!record?.fen) throw new Error(record?.message ?? "that holds no position");
  if (record.zero_position) throw new Error("the editor cannot hold a zero position");
  const parts = /** @type {{ change?: string, duplex?: boolean }[]} */ (record.twins ?? []);
  const isBareFen = /^\S+( [wb]( \S+ \S+( \d+ \d+)?)?)?$/.test(input.trim()) && record.status !== "mate";
  edit({
    ...settingOf(record.fen, isBareFen ? setting().stipulation : record.stipulation),
    twins: parts.flatMap(({ change }) => change ?? []).join("\n"),
    duplex: parts.some(({ duplex }) => duplex) ? "on" : "",
    solutions: `${record.intended ?? (record.any_count && record.solutions.length > 1 ? record.solutions.length : "")}`,
    key: Object.keys(record.wrong_keys ?? {})[0] ?? "",
  });
}

/**
 * @typedef {object} Suggestion
 * @property {string} fen
 * @property {string[]} edits
 * @property {string[]} effects
 * @property {number} score
 * @property {boolean} [transformed]
 * @property {{ change: string }[]} [twins] The problem's own, or the one that cures it.
 */

/** Searches for better settings, and offers each as a diagram. */
async function suggest() {
  const [record] = jsonLines((await improving.run("improve", { ...scoringFields(), seconds: 3 })).output);
  /** @type {Suggestion[]} */
  const suggestions = record.suggestions ?? [];
  byId("suggestions").replaceChildren(
    ...suggestions.map(({ fen, edits, effects, score, transformed, twins }) =>
      makeOffer(
        fen,
        () =>
          edit({
            board: fen.split(" ")[0],
            rights: fen.split(" ").slice(1, 4).join(" "),
            key: transformed ? "" : setting().key,
            ...(twins && !record.twins ? { twins: twins[0].change, solutions: "" } : {}),
          }),
        pointsLabel(score),
        " ",
        make("b", {}, sentence(edits.join(", and "))),
        " ",
        sentence(effects.join("; ")),
      ),
    ),
  );
  if (!suggestions.length)
    byId("suggestions").append(
      make("li", {}, record.suggestions ? "No better setting was found." : sentence(record.message ?? "")),
    );
}

byId("palette").append(
  ...[..."KQRBNPkqrbnp."].map((man) =>
    make(
      "button",
      {
        type: "button",
        value: man,
        ariaLabel: man === "." ? "Eraser" : manName(man),
        onclick() {
          tool = tool === man ? "" : man;
          selectedSquare = "";
          drawSetting();
        },
        onpointerdown: () =>
          addEventListener(
            "pointerup",
            (event) => {
              const square = squareAt(document.elementFromPoint(event.clientX, event.clientY));
              if (square) place(square, man);
            },
            { once: true },
          ),
      },
      man === "." ? "✕" : manPicture(man),
    ),
  ),
);

bindBoard(byId("setting"), touchSetting, putDown);
byId("setting").addEventListener("contextmenu", (event) => {
  event.preventDefault();
  if (event.button === 2 && squareAt(event.target)) place(squareAt(event.target), ".");
});
byId("setting").addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
  const man = { Delete: ".", Backspace: ".", S: "N", s: "n" }[key] ?? key;
  if (/^[kqrbnp.]$/i.test(man) && !ctrlKey && !metaKey) place(squareAt(target), man);
});

const isTyping = (/** @type {Event} */ { target }) =>
  target instanceof Element && Boolean(target.closest("input, textarea"));
addEventListener("keydown", (event) => {
  const steps = { z: event.shiftKey ? -1 : 1, y: -1 }[event.key.toLowerCase()];
  if (steps && (event.ctrlKey || event.metaKey) && !byId("editor").hidden && !isTyping(event)) undo(steps);
});
addEventListener("paste", (event) => {
  if (byId("editor").hidden || (isTyping(event) && event.target !== pasted)) return;
  event.preventDefault();
  reportErrors(() => importText(event.clipboardData?.getData("text") ?? ""));
});
pasted.addEventListener("change", () => reportErrors(() => importText(pasted.value)));
pasted.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  pasted.blur();
});
termsForm.addEventListener("submit", (event) => event.preventDefault());
termsForm.addEventListener("input", ({ target }) => {
  const { name, value, type, checked } = /** @type {HTMLInputElement} */ (target);
  // Another stipulation or side may change who is to move, which the rights would overrule.
  const isHelp = (/** @type {string} */ stipulation) => /^(ser-)?h/.test(stipulation);
  const keepsRights = name !== "turn" && (name !== "stipulation" || isHelp(value) === isHelp(setting().stipulation));
  edit({ [name]: type === "checkbox" && !checked ? "" : value.trim(), rights: keepsRights ? setting().rights : "" });
});

onClick("undo", () => undo(1));
onClick("redo", () => undo(-1));
onClick("clear", () => editMen(menAfter(EMPTY_SETTING.board, [])));
onClick("mirror", () => editMen(transformMen(editorMen(), (file, rank) => [7 - file, rank])));
for (const [way, [files, ranks]] of Object.entries({ left: [-1, 0], right: [1, 0], up: [0, 1], down: [0, -1] })) {
  onClick(`shift-${way}`, () => editMen(transformMen(editorMen(), (file, rank) => [file + files, rank + ranks])));
}
onClick("improve", () => reportErrors(suggest));
setUpExportMenu("editor-export", (options) =>
  ["svg", "tex"].includes(`${options.format}`)
    ? post("solve", { ...settingFields(), tree: options.format === "tex", ...options })
    : post("score", { ...scoringFields(), ...options }),
);
