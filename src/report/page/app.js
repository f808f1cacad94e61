// The gallery, the address bar and the controls.

/** @type {?Study} */
let study = null;
const filter = /** @type {HTMLSelectElement} */ (byId("filter"));

/** @param {Entry} entry */
function scoreText(entry) {
  return entry.solution ? scoreOf(entry).toFixed(2) : "–";
}

/** @param {Entry} entry */
function description(entry) {
  return [entry.credit, entry.name, entry.twin, entry.outcome].filter(Boolean).join(" · ");
}

const cards = entries.length === 1 ? [] : entries.map((entry, index) => {
  const [board, score, leading] = [make("div", { className: "board" }), make("span", { className: "points" }), make("p", { className: "faint" })];
  if (entry.fen) drawBoard(board, entry.flipped, menAfter(entry.fen, []));
  const task = entry.solution ? `${entry.mate ? (entry.flipped ? "Black " : "White ") : ""}${entry.stipulation}` : "No score";
  const head = make("p", { className: "head" }, make("b", {}, task ?? ""), score);
  const link = make("a", { href: `#${index + 1}` }, board, head, make("p", { className: "faint" }, description(entry)), leading);
  return { entry, score, leading, item: make("li", {}, link) };
});

function drawGallery() {
  const shown = cards.filter(({ entry }) => !filter.value || Object.hasOwn(entry.solution?.amounts ?? {}, filter.value));
  const scores = new Map(shown.map((card) => [card, scoreOf(card.entry)]));
  shown.sort((a, b) => (scores.get(b) ?? 0) - (scores.get(a) ?? 0) || 0);
  for (const { entry, score, leading } of shown) {
    const shares = entry.solution ? meanPoints(entry.solution).filter(([, points]) => sum(points) > 0) : [];
    score.textContent = scoreText(entry);
    leading.textContent = entry.message ?? shares.sort((a, b) => sum(b[1]) - sum(a[1])).slice(0, 3).map(([id]) => id).join(", ");
  }
  byId("cards").replaceChildren(...shown.map((card) => card.item));
  const count = shown.length < offered ? `${shown.length} of ${offered}` : offered;
  byId("gallery-title").textContent = offered ? `${count} positions, best first` : "No position was found";
}

function rescore() {
  if (!byId("gallery").hidden) drawGallery();
  if (study) byId("score").textContent = scoreText(study.entry);
  byId("taste-score").textContent = `From the ${profile.name} weights.${study ? ` Score: ${scoreText(study.entry)}` : ""}`;
  study?.draw();
}

function route() {
  const entry = entries.length === 1 ? entries[0] : entries[Number(location.hash.slice(1)) - 1];
  study = entry?.solution ? new Study(entry, entry.solution) : null;
  byId("gallery").hidden = Boolean(entry);
  byId("entry").hidden = !entry;
  byId("to-gallery").hidden = !entry || entries.length === 1;
  document.title = `${entry?.task ?? "Gallery"} · krasa`;
  if (entry) {
    byId("task").textContent = entry.solution ? entry.task : "No score";
    byId("credit").replaceChildren(description(entry), " ", entry.link ? make("a", { href: entry.link, rel: "noreferrer" }, "The game") : "");
    byId("score").textContent = scoreText(entry);
    byId("status").textContent = entry.message;
    byId("pruned").hidden = !entry.solution?.pruned;
    byId("solving").hidden = true;
    for (const id of ["steps", "modes", "tree", "findings-title", "findings", "sources"]) byId(id).hidden = !study;
    byId("board").replaceChildren();
    if (entry.fen) drawBoard(byId("board"), entry.flipped, menAfter(entry.fen, []));
    scrollTo(0, 0);
  }
  rescore();
}

const resetWeights = drawSliders(rescore);
const found = profile.motifs.filter(({ id }) => entries.some((entry) => Object.hasOwn(entry.solution?.amounts ?? {}, id)));
filter.append(make("option", { value: "" }, "any"), ...found.map(({ id }) => make("option", { value: id }, id)));
filter.addEventListener("change", drawGallery);

/** @type {Record<string, () => void>} */
const actions = {
  "to-start": () => study?.goTo(0),
  back: () => study?.goTo(study.played - 1),
  forward: () => study?.goTo(study.played + 1),
  "to-end": () => study?.goTo(Infinity),
  explore: () => study?.setMode(false),
  solve: () => study?.setMode(true),
  restart: () => study?.setMode(true),
  hint: () => study?.giveHint(),
  "take-back": () => study?.takeBack(),
  reset() {
    resetWeights();
    rescore();
  },
  save() {
    make("a", { href: URL.createObjectURL(new Blob([weightsToml()], { type: "application/toml" })), download: "weights.toml" }).click();
  },
  theme() {
    const { dataset } = document.documentElement;
    const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = isDark ? "light" : "dark";
  },
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);

/** @type {Record<string, () => void>} */
const keys = {
  ArrowLeft: actions.back,
  ArrowRight: actions.forward,
  Home: actions["to-start"],
  End: actions["to-end"],
  ArrowUp: () => study?.sidestep(-1),
  ArrowDown: () => study?.sidestep(1),
};
addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLInputElement || event.altKey || event.metaKey;
  if (!study || study.isSolving || isTyping || !Object.hasOwn(keys, event.key)) return;
  event.preventDefault();
  keys[event.key]();
});

/** @param {?EventTarget} target */
function touch(target, onlyElsewhere = false) {
  const square = target instanceof HTMLElement ? target.dataset.square : undefined;
  if (square && study?.isSolving && !(onlyElsewhere && (!study.chosen || square === study.chosen))) study.touch(square);
}
// A man is moved by two taps, by a drag, or by Enter on two squares, which is a click with no pointer.
byId("board").addEventListener("pointerdown", (event) => touch(event.target));
addEventListener("pointerup", (event) => touch(document.elementFromPoint(event.clientX, event.clientY), true));
byId("board").addEventListener("click", (event) => event.detail === 0 && touch(event.target));
byId("typed").addEventListener("submit", (event) => {
  const field = /** @type {HTMLInputElement} */ (byId("typed-move"));
  event.preventDefault();
  if (field.value.trim()) study?.attempt(field.value.trim());
  field.value = "";
});

addEventListener("hashchange", route);
route();
