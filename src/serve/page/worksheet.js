// Positions for pupils, several to a page, with the key on pages of its own.

/** @typedef {{ fen: string, flipped: boolean, task: string, credit: string, answer: string[] }} Exercise */

const EXERCISES_ON_A_PAGE = 6;
const LINES_IN_AN_ANSWER = 12;
const sheetTitle = /** @type {HTMLInputElement} */ (byId("sheet-title"));
const sheet = recall("localStorage", "worksheet", { title: "", exercises: /** @type {Exercise[]} */ ([]) });

/** @param {Entry} entry @returns {Exercise[]} */
function exerciseOf(entry) {
  const { fen, flipped, task, keys, sections } = entry;
  const lines = sections.find(([title]) => title === "Solution")?.[1] ?? [keys.join(", ")];
  const answer = lines.length > LINES_IN_AN_ANSWER ? [...lines.slice(0, LINES_IN_AN_ANSWER), `… ${verdictOf({ ...entry, story: [], solution: undefined })}`] : lines;
  return fen && task && keys.length ? [{ fen, flipped, task, credit: description(entry), answer }] : [];
}

/** @param {Entry[]} entries */
function addToSheet(entries) {
  const isNew = (/** @type {Exercise} */ { fen, task }) => !sheet.exercises.some((old) => old.fen === fen && old.task === task);
  sheet.exercises.push(...entries.flatMap(exerciseOf).filter(isNew));
  drawSheet();
}

/** @param {Exercise} exercise @param {number} index */
function exerciseCell({ fen, flipped, task }, index) {
  const [board, onclick] = [smallBoard(fen, flipped), () => {
    sheet.exercises.splice(index, 1);
    drawSheet();
  }];
  board.classList.add("large");
  return make("div", {}, board, make("p", {}, `${index + 1}. ${task}`, make("button", { type: "button", ariaLabel: `Take off number ${index + 1}`, onclick }, "✕")));
}

function drawSheet() {
  const [{ exercises }, title] = [sheet, sheet.title || "Worksheet"];
  keep("localStorage", "worksheet", sheet);
  /** @type {HTMLElement} */ (document.querySelector('[data-view="worksheet"]')).textContent = exercises.length ? `Worksheet (${exercises.length})` : "Worksheet";
  if (byId("worksheet").hidden) return;
  const cells = exercises.map(exerciseCell);
  const leaves = Array.from({ length: Math.ceil(cells.length / EXERCISES_ON_A_PAGE) }, () =>
    make("div", { className: "leaf" }, make("h2", {}, title), make("div", { className: "exercises" }, ...cells.splice(0, EXERCISES_ON_A_PAGE))));
  const answers = columnOf(exercises.map(({ credit, answer }, index) => [`${index + 1}. ${credit}`, answer]));
  const key = make("div", { className: "leaf key" }, make("h2", {}, `${title}: the key`), make("div", { className: "column" }, ...answers));
  byId("sheet").replaceChildren(...leaves, exercises.length ? key : "");
  byId("sheet-advice").textContent = exercises.length ? "" : "Add positions from the Problem and Results views.";
}

sheetTitle.value = sheet.title;
sheetTitle.addEventListener("input", () => {
  sheet.title = sheetTitle.value;
  drawSheet();
});
onSubmit("sheet-tools", () => {});
onClick("print", () => print());
onClick("empty-sheet", () => {
  if (sheet.exercises.length && !confirm("Take all positions off the worksheet?")) return;
  sheet.exercises = [];
  drawSheet();
});
onClick("editor-to-sheet", () => addToSheet(answered));
onClick("results-to-sheet", () => addToSheet(shownEntry ? [shownEntry] : ranked.map(({ entry }) => entry)));
