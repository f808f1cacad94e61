// Positions for pupils: on paper, several to a page with the key apart, or as puzzles on the screen.

import { addressOf } from "../../report/page/address.js";
import { makeDiagram } from "../../report/page/board.js";
import { plainLine } from "../../report/page/column.js";
import { byId, download, make, makeButton } from "../../report/page/dom.js";
import { FORMAT, NO_PROFILE, partsOf } from "../../report/page/model.js";
import { counted, description, puzzleTask } from "../../report/page/words.js";
import { fileName, savedPage, withPuzzles } from "./exports.js";
import { fill, onInput } from "./forms.js";
import { OpenItem, changeWithUndo, createItem, linkToItem } from "./items.js";
import { onClick, tell } from "./messages.js";
import { SearchSlot } from "./search-slot.js";

/** @import { Entry, Line, Report } from "../../report/page/model.js" */
/** @import { Exercise, Item } from "./items.js" */

const EXERCISES_ON_A_PAGE = 6;
const LINES_IN_AN_ANSWER = 12;

const view = byId("worksheet");
const opened = new OpenItem("worksheet", view, draw);
const slot = new SearchSlot(byId("sheet-progress"));

/**
 * The lines of a solution that fit in the key. The deepest are the first to go.
 * @param {Line[]} lines
 * @returns {Line[]}
 */
function answerOf(lines) {
  const ranked = [...lines.entries()].filter(([, { faint }]) => !faint);
  if (ranked.length <= LINES_IN_AN_ANSWER) return ranked.map(([, line]) => line);
  // The first lines are one whole variation, so that the key shows a mate.
  const firstLeaf = ranked.findIndex(([, line], place) => !(ranked[place + 1]?.[1].indent > line.indent));
  const priority = (/** @type {number} */ place) => (place <= firstLeaf ? -1 : ranked[place][1].indent);
  const places = [...ranked.keys()].sort((a, b) => priority(a) - priority(b)).slice(0, LINES_IN_AN_ANSWER);
  const kept = places.sort((a, b) => a - b).map((place) => ranked[place][1]);
  return [...kept, { indent: 0, faint: true, spans: [`and ${counted(ranked.length - kept.length, "more line")}`] }];
}

/**
 * An exercise for each part of an entry that has a solution.
 * @param {Entry} entry
 * @returns {Exercise[]}
 */
function exercisesOf(entry) {
  const { name, credit, occasion } = entry;
  return partsOf(entry).flatMap((part) => {
    const { fen, flipped, keys, sections, twin } = part;
    const task = puzzleTask(part);
    if (!fen || !keys.length || !sections.length) return [];
    const alone = { ...part, name, credit, twin: null, twins: [], beauty: null, record: undefined, setting: undefined };
    const source = [description(entry), occasion, twin].filter(Boolean).join(" · ");
    const game = part.game && { ...part.game, index: null };
    return [{ fen, flipped, task, credit: source, answer: answerOf(sections[0].lines), entry: { ...alone, game } }];
  });
}

/**
 * Adds entries to the latest worksheet, unless it has them.
 * @param {Entry[]} entries
 */
export function addToWorksheet(entries) {
  const solved = entries.flatMap(exercisesOf);
  if (!solved.length) throw new Error("a worksheet takes only positions that have been solved");
  opened.open(opened.latest ?? createItem("worksheet"));
  const exercises = [...opened.item.exercises];
  const earlierCount = exercises.length;
  for (const exercise of solved) {
    if (!exercises.some(({ fen, task }) => fen === exercise.fen && task === exercise.task)) exercises.push(exercise);
  }
  opened.update({ exercises });
  const added = counted(exercises.length - earlierCount, "position");
  const see = { label: "See it", run: () => (location.hash = linkToItem(opened.item)) };
  tell(`Added ${added}. “${opened.item.title || "Worksheet"}” now has ${exercises.length}.`, see);
}

/**
 * A worksheet as a set of puzzles.
 * @param {Item<"worksheet">} sheet
 * @param {SearchSlot} searching
 * @returns {Promise<Report>}
 */
export async function puzzlesOf({ title, exercises }, searching) {
  const entries = await withPuzzles(structuredClone(exercises.flatMap(({ entry }) => entry ?? [])), searching);
  return { format: FORMAT, title, offered: entries.length, puzzle: true, profile: NO_PROFILE, entries, games: [] };
}

/**
 * A numbered diagram, with the buttons that move it up and take it off.
 * @param {Exercise} exercise
 * @param {number} index
 */
function exerciseCell({ fen, flipped, task }, index) {
  const number = index + 1;
  const { exercises } = opened.item;
  const remove = () => {
    changeWithUndo([opened.item], { exercises: exercises.toSpliced(index, 1) }, `Number ${number} is taken off.`);
    byId("sheet").focus({ preventScroll: true });
  };
  const moveUp = () => {
    opened.update({ exercises: exercises.toSpliced(index - 1, 2, exercises[index], exercises[index - 1]) });
    view.querySelectorAll(".exercise")[index - 1].querySelector("button")?.focus();
  };
  const buttons = [
    index ? makeButton("←", moveUp, { ariaLabel: `Move number ${number} earlier`, title: "Move earlier" }) : "",
    makeButton("✕", remove, { ariaLabel: `Take off number ${number}`, title: "Take off" }),
  ];
  const diagram = makeDiagram(fen, flipped);
  diagram.classList.add("large");
  const caption = make(
    "p",
    {},
    make("span", {}, `${number}. ${task}`),
    make("span", { className: "unprinted" }, ...buttons),
  );
  return make("div", { className: "exercise" }, diagram, caption);
}

function draw() {
  const { exercises } = opened.item;
  const title = opened.item.title || "Worksheet";
  const leaves = [];
  const cells = exercises.map(exerciseCell);
  for (let first = 0; first < cells.length; first += EXERCISES_ON_A_PAGE) {
    const grid = make("div", { className: "exercises" }, ...cells.slice(first, first + EXERCISES_ON_A_PAGE));
    leaves.push(make("div", { className: "leaf" }, make("h2", {}, title), grid));
  }
  const answers = exercises.map(({ credit, answer }, index) =>
    make("div", {}, make("h3", {}, `${index + 1}. ${credit}`), ...answer.map(plainLine)),
  );
  const key = make("div", { className: "answers" }, ...answers);
  if (answers.length) leaves.push(make("div", { className: "leaf key" }, make("h2", {}, `${title}: the key`), key));
  fill(view, { title: opened.item.title });
  byId("sheet").replaceChildren(...leaves);
  byId("sheet-advice").hidden = exercises.length > 0;
  for (const id of ["print", "sheet-solve", "sheet-page"]) byId(id).toggleAttribute("disabled", !exercises.length);
}

export const worksheetView = {
  show() {
    opened.openFromAddress();
    draw();
  },
};

onInput(view, (_, title) => opened.update({ title }));
onClick("print", () => print());
onClick("sheet-solve", () => (location.hash = addressOf({ view: "results", id: opened.item.id })));
onClick("sheet-page", async () => {
  const name = fileName(opened.item.title || "Worksheet", "html");
  download(name, await savedPage(await puzzlesOf(opened.item, slot)));
  tell(`Saved as ${name}. It opens in any browser, and needs nothing else.`);
});
onClick("new-sheet", () => {
  opened.open(createItem("worksheet"));
  // It enters the library at once, so that the next positions are added to it.
  opened.update({});
  tell("The last worksheet is in your library.");
});
