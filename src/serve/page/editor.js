// The board editor. The verdict, the solution and the score follow each edit.

const [solving, improving] = [new Lane("editor-progress"), new Lane("improve-progress")];
const terms = /** @type {HTMLFormElement} */ (byId("terms"));
const pasted = /** @type {HTMLTextAreaElement} */ (byId("pasted"));
/** The man that a touch places, "." for the eraser, or "" to move men; and the square picked up. */
let [tool, lifted] = ["", ""];
/** The answer to the setting, with its twins. @type {Entry[]} */
let answered = [];

const editorMen = () => menAfter(setting().board, []);
const scoringFields = () => ({ ...settingFields(), weights: setting().weights || "problemist" });

function drawSetting() {
  drawBoard(byId("setting"), false, editorMen(), { classes: { chosen: [lifted] }, interactive: true });
  for (const button of byId("palette").querySelectorAll("button")) button.ariaPressed = `${button.value === tool}`;
}

function drawEditor() {
  drawSetting();
  for (const [name, value] of Object.entries(setting())) {
    const control = /** @type {?HTMLInputElement} */ (terms.elements.namedItem(name));
    if (control?.type === "checkbox") control.checked = Boolean(value);
    else if (control && control.value.trim() !== value) control.value = value || (name === "weights" ? "problemist" : "");
  }
  pasted.value = settingFen();
  byId("more-terms").toggleAttribute("open", byId("more-terms").hasAttribute("open") || Boolean(setting().twins));
  byId("undo").toggleAttribute("disabled", past.now === 0);
  byId("redo").toggleAttribute("disabled", past.now === past.settings.length - 1);
  byId("suggestions").replaceChildren();
  improving.cancel();
  amendAddress(setting());
  keep("localStorage", "settings", past);
  attempt(analyse);
}

/** @param {Partial<Setting>} changes */
function edit(changes) {
  if (recordSetting(changes)) drawEditor();
  else drawSetting();
}

/** @param {?Men} men */
function editMen(men) {
  lifted = "";
  if (men && boardText(men) !== setting().board) edit({ board: boardText(men), rights: "" });
  else drawSetting();
  if (!men) attempt(() => Promise.reject(new Error("a man would fall off the board")));
}

/** A side has one king, so a second takes the first off. @param {string} square @param {string} man */
function place(square, man) {
  const men = editorMen();
  for (const [other, old] of men) if (old === man && /k/i.test(man)) men.set(other, ".");
  editMen(men.set(square, man));
}

/** Off the board, if there is no square. @param {string} square */
function putDown(square) {
  const men = editorMen();
  const man = men.get(lifted) ?? ".";
  men.set(lifted, ".");
  editMen(square ? men.set(square, man) : men);
}

/** @param {string} square */
function touchSetting(square) {
  const man = editorMen().get(square);
  if (tool) return place(square, man === tool ? "." : tool);
  if (lifted) return putDown(square);
  lifted = man === "." ? "" : square;
  drawSetting();
}

/** @param {number} steps */
function undo(steps) {
  if (!past.settings[past.now - steps]) return;
  past.now -= steps;
  drawEditor();
}

/** @param {Entry} entry */
function verdictLine(entry) {
  const word = entry.sound ? "Sound." : entry.sound === null ? (entry.fen ? "Not settled." : "Not a problem yet.") : "Unsound.";
  return make("p", { className: entry.sound ? "" : "wrong" }, entry.twin ? `${entry.twin}: ` : "", make("b", {}, word), " ", verdictOf(entry));
}

async function analyse() {
  const panels = ["verdict", "editor-column", "editor-beauty"].map(byId);
  panels.forEach((panel) => panel.classList.add("stale"));
  answered = [];
  try {
    const { output, notices } = await solving.run("solve", { ...settingFields(), tree: true, time: "inf", format: "page" });
    answered = JSON.parse(output).entries;
    const warnings = notices.filter((notice) => notice.startsWith("warning")).map((notice) => sentence(notice.replace(/^.*?:\d+: /, "")));
    byId("verdict").replaceChildren(answered.length ? "" : "Stopped before it was settled.", ...answered.map(verdictLine), ...warnings.map((warning) => make("p", { className: "faint" }, warning)));
  } catch (error) {
    if (!(error instanceof Error) || error.name === "AbortError") throw error;
    byId("verdict").replaceChildren(make("p", { className: "wrong" }, make("b", {}, sentence(error.message))));
  }
  byId("editor-task").textContent = answered[0]?.task ?? "Set up a problem";
  byId("editor-column").replaceChildren(...answered.flatMap(({ twin, sections }) =>
    columnOf([...sections].sort((a, b) => Number(b[0] === "Solution") - Number(a[0] === "Solution")).map(([title, lines]) => [twin ? `${title}, ${twin}` : title, lines]))));
  byId("editor-beauty").replaceChildren();
  panels.forEach((panel) => panel.classList.remove("stale"));
  const isSolved = Boolean(answered[0]?.keys.length) && answered[0].sound !== null;
  for (const id of ["explain", "editor-to-sheet"]) byId(id).toggleAttribute("disabled", !isSolved);
  if (!isSolved) return;
  const [{ score, percentile, summary, message }] = jsonLines((await solving.run("score", { ...scoringFields(), twin: [], duplex: false })).output);
  if (score !== undefined) byId("editor-beauty").append(make("span", {}, rounded(score)), percentile === undefined ? "beauty" : `percentile ${percentile}`);
  byId("verdict").append(make("p", { className: "faint" }, summary ?? (message ? sentence(message) : "")));
}

/** Takes the first problem of a text in any format. @param {string} input */
async function takeText(input) {
  const [record] = jsonLines(await (await post("solve", { input, shard: "1/1000000000", time: 0.3, "max-lines": 1000 })).text());
  if (!record?.fen) throw new Error(record?.message ?? "that holds no position");
  const parts = /** @type {{ twin: string, change?: string }[]} */ (record.twins ?? []);
  const isBare = /^\S+( [wb]( \S+ \S+( \d+ \d+)?)?)?$/.test(input.trim()) && record.status !== "mate";
  edit({
    ...settingOf(record.fen, isBare ? setting().stipulation : record.stipulation),
    twins: parts.flatMap(({ change }) => change ?? []).join("\n"),
    duplex: parts.some(({ twin }) => twin.endsWith("duplex")) ? "on" : "",
    solutions: `${record.intended ?? ""}`,
    key: Object.keys(record.wrong_keys ?? {})[0] ?? "",
  });
}

/** @param {string} fen @param {boolean} flipped */
function smallBoard(fen, flipped = false) {
  const board = make("div", { className: "board" });
  drawBoard(board, flipped, menAfter(fen, []));
  return board;
}

/** @param {string} fen @param {() => void} onclick @param {(Node | string)[]} words */
function offer(fen, onclick, ...words) {
  return make("li", {}, make("button", { type: "button", onclick }, smallBoard(fen), make("span", {}, ...words)));
}

async function suggest() {
  const [record] = jsonLines((await improving.run("improve", { ...scoringFields(), twin: [], duplex: false, seconds: 3 })).output);
  /** @type {{ fen: string, edits: string[], effects: string[], score: number }[]} */
  const suggestions = record.suggestions ?? [];
  const isMoved = (/** @type {string[]} */ edits) => edits.some((words) => /^(shift|mirror)/.test(words));
  byId("suggestions").replaceChildren(...suggestions.map(({ fen, edits, effects, score }) => offer(
    fen,
    () => edit({ board: fen.split(" ")[0], rights: fen.split(" ").slice(1, 4).join(" "), key: isMoved(edits) ? "" : setting().key }),
    pointsLabel(score), " ", make("b", {}, sentence(edits.join(", and "))), " ", sentence(effects.join("; ")),
  )));
  if (!suggestions.length) byId("suggestions").append(make("li", {}, record.suggestions ? "No better setting was found." : sentence(record.message ?? "")));
}

byId("palette").append(...[..."KQRBNPkqrbnp."].map((man) => make("button", {
  type: "button",
  value: man,
  ariaLabel: man === "." ? "Eraser" : manName(man),
  onclick() {
    [tool, lifted] = [tool === man ? "" : man, ""];
    drawSetting();
  },
  onpointerdown: () => addEventListener("pointerup", (event) => {
    const square = squareAt(document.elementFromPoint(event.clientX, event.clientY));
    if (square) place(square, man);
  }, { once: true }),
}, man === "." ? "✕" : manPicture(man))));

bindBoard(byId("setting"), touchSetting, putDown);
byId("setting").addEventListener("contextmenu", (event) => {
  event.preventDefault();
  if (event.button === 2 && squareAt(event.target)) place(squareAt(event.target), ".");
});
byId("setting").addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
  const man = { Delete: ".", Backspace: ".", S: "N", s: "n" }[key] ?? key;
  if (/^[kqrbnp.]$/i.test(man) && !ctrlKey && !metaKey) place(squareAt(target), man);
});

const isTyping = (/** @type {Event} */ { target }) => target instanceof Element && Boolean(target.closest("input, textarea"));
addEventListener("keydown", (event) => {
  const steps = { z: event.shiftKey ? -1 : 1, y: -1 }[event.key.toLowerCase()];
  if (steps && (event.ctrlKey || event.metaKey) && !byId("editor").hidden && !isTyping(event)) undo(steps);
});
addEventListener("paste", (event) => {
  if (byId("editor").hidden || (isTyping(event) && event.target !== pasted)) return;
  event.preventDefault();
  attempt(() => takeText(event.clipboardData?.getData("text") ?? ""));
});
pasted.addEventListener("change", () => attempt(() => takeText(pasted.value)));
pasted.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  pasted.blur();
});
terms.addEventListener("submit", (event) => event.preventDefault());
terms.addEventListener("input", ({ target }) => {
  const { name, value, type, checked } = /** @type {HTMLInputElement} */ (target);
  // Another stipulation or side may change who is to move, which the rights would overrule.
  const keepsRights = name !== "turn" && (name !== "stipulation" || value.startsWith("h") === setting().stipulation.startsWith("h"));
  edit({ [name]: type === "checkbox" && !checked ? "" : value.trim(), rights: keepsRights ? setting().rights : "" });
});

onClick("undo", () => undo(1));
onClick("redo", () => undo(-1));
onClick("clear", () => editMen(menAfter(BARE.board, [])));
onClick("mirror", () => editMen(displaced(editorMen(), (file, rank) => [7 - file, rank])));
for (const [way, [files, ranks]] of Object.entries({ left: [-1, 0], right: [1, 0], up: [0, 1], down: [0, -1] })) {
  onClick(`shift-${way}`, () => editMen(displaced(editorMen(), (file, rank) => [file + files, rank + ranks])));
}
onClick("improve", () => attempt(suggest));
offerExports("editor-export", (flags) =>
  (["svg", "tex"].includes(`${flags.format}`) ? post("solve", { ...settingFields(), tree: flags.format === "tex", ...flags }) : post("score", { ...scoringFields(), ...flags })));
