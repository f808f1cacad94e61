// The editor: the study view, with a diagram that can be changed. Every edit is kept in the library.

import { address, addressOf, replaceAddress, updateAddress } from "../../report/page/address.js";
import { byId, isTyping, make } from "../../report/page/dom.js";
import { menOf } from "../../report/page/men.js";
import { DIAGRAM } from "../../report/page/play-tree.js";
import { Study } from "../../report/page/study.js";
import { Analysis, isOpenPlay, scoringOf } from "./analysis.js";
import { fillWeightsMenu, isProfile, setOptions } from "./choices.js";
import { FIRST_EXAMPLE } from "./examples.js";
import { offerExport } from "./exports.js";
import { control, fill, onInput } from "./forms.js";
import { importText } from "./importing.js";
import { OpenItem, createItem, findItem, linkToItem } from "./items.js";
import { attempt, onClick, tell } from "./messages.js";
import { BOARD_LABEL, Palette } from "./palette.js";
import { collectionNames, createProblem, edited, inputOf, redoStep, settingAt, titleOf, undoStep } from "./problem.js";
import {
  EMPTY_SETTING,
  fenOf,
  isStudy,
  parseFen,
  possibleCastling,
  possiblePassedSquares,
  settingInLink,
  usualTurn,
  withMen,
} from "./setting.js";
import { offerLink, packTaste, receiveTaste } from "./sharing.js";
import { annotateItem, saveItems } from "./store.js";
import { clearSuggestions, suggest } from "./suggestions.js";
import { transformed } from "./transforms.js";
import { Versions } from "./versions.js";
import { addToWorksheet } from "./worksheet.js";

/** @import { Verdict } from "./problem.js" */
/** @import { Setting } from "./setting.js" */

const view = byId("editor");
const fenBox = /** @type {HTMLTextAreaElement} */ (byId("fen"));
const opened = new OpenItem("problem", view, draw);
const setting = () => settingAt(opened.item);
const men = () => menOf(setting().board);
const palette = new Palette(men, (changed) => edit(withMen(setting(), changed)));
const study = new Study({ label: BOARD_LABEL, men, rules: palette.rules });
const analysis = new Analysis(study, byId("editor-progress"), onAnswer);
const versions = new Versions(opened);
/** The name of the field that is being typed in. All that is typed there at one go is one step. */
let typingIn = "";

/**
 * The address of a setting. It carries the whole problem, so that it opens in any browser, but not the notes.
 * @param {Partial<Setting>} shown
 * @param {string} id Its id in the library, if it has one.
 */
export function linkToSetting(shown, id = "") {
  return addressOf({ id, ...shown, notes: "" });
}

/** The problem that the address names. One that is not in the library is opened as a new one. */
function problemInAddress() {
  const linked = settingInLink(Object.fromEntries(address()));
  const stored = findItem("problem", address().get("id"));
  const lastDraft = !opened.isSaved && opened.draft.history.length ? opened.draft : undefined;
  if (!linked) return stored ?? lastDraft ?? opened.latest ?? createProblem(FIRST_EXAMPLE);
  // An address that is out of date leads to the problem as it now is. One that was changed by hand does not.
  const hadSetting = stored?.history.some(({ changes }) => (changes.board ?? EMPTY_SETTING.board) === linked.board);
  return stored && hadSetting ? stored : createProblem(linked);
}

export const editorView = {
  async show() {
    const taste = address().get("taste");
    if (taste) updateAddress({ taste: "", weights: await receiveTaste(taste) });
    opened.draft = problemInAddress();
    palette.choose("");
    fillWeightsMenu(control(view, "weights"));
    byId("collections").replaceChildren(...collectionNames().map((value) => make("option", { value })));
    study.board.orient(!setting().stipulation && setting().turn === "b");
    draw();
  },
  hide() {
    analysis.pause();
  },
};

/** Draws all that follows from the problem, and starts to solve it. */
function draw() {
  const problem = opened.item;
  const shown = setting();
  replaceAddress(linkToSetting(shown, opened.isSaved ? problem.id : ""));
  if (analysis.request(problem)) clearSuggestions();
  drawRights(shown);
  fill(view, { ...shown, collection: problem.collection });
  fenBox.value = fenOf(shown);
  byId("undo").ariaDisabled = `${undoStep(problem) < 0}`;
  byId("redo").ariaDisabled = `${redoStep(problem) < 0}`;
  byId("keep-problem").hidden = opened.isSaved;
  drawCredit();
  versions.draw();
}

function drawCredit() {
  const { title, authors, source, date } = setting();
  study.part("credit").textContent = [title, authors, source, date].filter(Boolean).join(" · ");
}

/**
 * Offers the rights to castle and to capture en passant that the men allow.
 * @param {Setting} shown
 */
function drawRights({ board, castling, turn, stipulation }) {
  const possible = possibleCastling(board);
  for (const box of byId("castling").querySelectorAll("input")) {
    box.disabled = !possible.includes(box.value);
    box.checked = !box.disabled && (castling || possible).includes(box.value);
  }
  const squares = possiblePassedSquares(board, turn || usualTurn(stipulation));
  const options = squares.map((square) => make("option", { value: square }, `on ${square}`));
  setOptions(control(view, "passed"), [make("option", { value: "" }, "not allowed"), ...options]);
}

/** @param {?Verdict} verdict */
function onAnswer(verdict) {
  const problem = opened.item;
  const { history, now } = problem;
  drawCredit();
  if (!verdict || JSON.stringify(history[now].verdict) === JSON.stringify(verdict)) return;
  opened.draft = { ...problem, history: history.with(now, { ...history[now], verdict }) };
  if (opened.isSaved) annotateItem(opened.draft);
}

/**
 * Changes the setting, as one step that can be undone.
 * @param {Partial<Setting>} changes
 * @param {string} field The name of the field in which it was typed, if it was.
 */
function edit(changes, field = "") {
  const amends = Boolean(field) && field === typingIn;
  const history = opened.item.isFairy ? null : edited(opened.item, changes, amends);
  typingIn = field;
  if (history) opened.update(history);
  else draw();
  if (opened.item.isFairy) tell("krasa keeps a fairy problem as it came, and cannot change it.");
}

/** @param {number} index A step of the history, or -1 for none. */
function goToStep(index) {
  typingIn = "";
  if (index >= 0) opened.update({ now: index });
}

/**
 * Takes what was pasted or typed. A bare FEN changes only the position. Anything more is a problem of its own.
 * @param {string} text
 */
async function takeText(text) {
  const position = parseFen(text, setting().stipulation);
  // A board alone does not say whose turn it is.
  if (position) return edit(/\s/.test(text.trim()) ? position : withMen(setting(), menOf(position.board)));
  if (text.trim()) await importText(text, setting().stipulation);
}

function exportProblem() {
  const shown = setting();
  offerExport({
    name: titleOf(shown),
    inputs: [inputOf(opened.item)],
    scoring: scoringOf(shown),
    command: "score",
    solveOptions: isStudy(shown) ? { stipulation: shown.stipulation } : {},
    isOpenPlay: isOpenPlay(shown),
  });
}

async function offerLinkToProblem() {
  if (opened.item.isFairy) throw new Error("a link cannot hold a fairy problem. Export it for Olive instead");
  const shown = setting();
  // A taste's id means nothing in another library.
  const taste = findItem("taste", shown.weights);
  const link = linkToSetting({ ...shown, weights: isProfile(shown.weights) ? shown.weights : "" });
  const remark = "It holds the whole problem but for your notes, and shows the solution.";
  // A taste that changes a weights file cannot do without that file.
  if (!taste || !isProfile(taste.scoring.weights)) return offerLink(link, remark);
  offerLink(link, remark, { title: taste.title || "My taste", address: `${link}&taste=${await packTaste(taste)}` });
}

function composeFromMen() {
  const { board, stipulation, twins, solutions } = setting();
  const scheme = createItem("scheme", { board, form: { stipulation, twin: twins, solutions } });
  saveItems([scheme]);
  location.hash = linkToItem(scheme);
}

view.append(study.element);
study.stepper.part("buttons").prepend(byId("undo"), byId("redo"));
study.part("pinned").append(palette.element);
study.part("table").append(byId("editor-tools"));
study.part("verdict").before(byId("terms"));
study.part("verdict").after(byId("editor-progress"));
study.part("side").append(byId("editor-actions"));
study.addTab("Setting", byId("setting-panel"));
study.addTab("Improve", byId("improve-panel"));
study.addTab("Notes", byId("details-panel"));
study.addTab("Versions", byId("versions-panel")).addEventListener("click", () => versions.draw());
palette.attach(
  study.board,
  () => study.isEditing,
  () => study.goTo(study.trees[0] ?? null, DIAGRAM),
);

onInput(view, (name, value) => {
  if (name === "collection") opened.update({ collection: value });
  else if (Object.hasOwn(EMPTY_SETTING, name)) edit({ [name]: value }, name);
});
view.addEventListener("focusout", () => (typingIn = ""));
byId("castling").addEventListener("change", () => {
  const boxes = [...byId("castling").querySelectorAll("input")];
  const rights = boxes.map((box) => (box.checked ? box.value : "")).join("") || "-";
  edit({ castling: rights === possibleCastling(setting().board) ? "" : rights });
});

fenBox.addEventListener("change", () => attempt(() => takeText(fenBox.value)));
fenBox.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  fenBox.blur();
});
addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text") ?? "";
  // A few characters that are pasted into the FEN are an edit of it.
  const isWhole = event.target === fenBox ? /\n|(\/.*){7}/.test(text.trim()) : !isTyping(event);
  if (view.hidden || !isWhole) return;
  event.preventDefault();
  attempt(() => takeText(text));
});
addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (view.hidden || isTyping(event) || !(event.ctrlKey || event.metaKey) || !["y", "z"].includes(key)) return;
  event.preventDefault();
  goToStep(key === "y" || event.shiftKey ? redoStep(opened.item) : undoStep(opened.item));
});

onClick("undo", () => goToStep(undoStep(opened.item)));
onClick("redo", () => goToStep(redoStep(opened.item)));
onClick("mirror", () => edit(transformed(setting(), { files: 0, ranks: 0, mirrors: true })));
for (const [way, [files, ranks]] of Object.entries({ left: [-1, 0], right: [1, 0], up: [0, 1], down: [0, -1] })) {
  onClick(`shift-${way}`, () => edit(transformed(setting(), { files, ranks, mirrors: false })));
}
onClick("new-problem", () => {
  const { stipulation, weights } = setting();
  if (opened.isSaved) tell("The last problem is in your library.");
  location.hash = linkToSetting({ board: EMPTY_SETTING.board, stipulation, weights });
});
onClick("keep-problem", () => {
  opened.update({});
  tell("It is now in your library.");
});
onClick("improve", () =>
  suggest(opened.item, analysis.report?.entries[0], (changes) => {
    edit(changes);
    byId("improve").focus({ preventScroll: true });
  }),
);
onClick("compose-from-men", composeFromMen);
onClick("editor-to-sheet", () => {
  const { title, authors, source, date } = setting();
  const credit = [authors, source, date].filter(Boolean).join(", ");
  const entries = analysis.report?.entries ?? [];
  addToWorksheet(entries.map((entry) => ({ ...entry, name: title, credit })));
});
onClick("editor-export", exportProblem);
onClick("editor-link", offerLinkToProblem);
