// Composing and collections, and the report that they end in.

/** @typedef {{ command: string, fields: Fields, file?: Blob }} Origin A request that gives a report again, in any format. */
/** @typedef {{ page: string, summary: string, notices: string[], origin: Origin }} Results */

const [composing, collecting] = [new Lane("compose-progress"), new Lane("collection-progress")];
const [fileInput, jobMenu] = [/** @type {HTMLInputElement} */ (byId("file")), /** @type {HTMLSelectElement} */ (byId("job"))];
const MAX_FILE = 64 << 20;

let results = recall("sessionStorage", "results", /** @type {?Results} */ (null));

function drawResults() {
  if (!results) return;
  takeReport(JSON.parse(results.page));
  byId("tally").textContent = results.summary;
  byId("notices").hidden = !results.notices.length;
  byId("notices").children[0].textContent = `Messages: ${results.notices.length}`;
  byId("notices").children[1].replaceChildren(...results.notices.map((notice) => make("li", {}, notice)));
}

/** @param {Results} news */
function showResults(news) {
  results = news;
  const isKept = keep("sessionStorage", "results", { ...news, origin: { ...news.origin, file: undefined } });
  if (!isKept) news.summary += ". This is too large to survive a reload.";
  drawResults();
  if (location.hash === viewLink("results")) route();
  else location.hash = viewLink("results");
}

/** Makes a report of JSON, which then gives every format with no new search.
 * @param {Lane} lane @param {Output} found @param {unknown} weights */
async function showRanking(lane, { output, summary, notices }, weights) {
  const origin = { command: "rank", fields: { input: output, weights, "input-format": "json" } };
  showResults({ page: (await lane.run("rank", { ...origin.fields, format: "page" })).output, summary, notices, origin });
}

/** @param {string} fen @param {?string} stipulation */
function openInEditor(fen, stipulation) {
  recordSetting(settingOf(fen, stipulation));
  location.hash = viewLink("editor");
}

onSubmit("brief", async () => {
  /** @type {Fields} */
  const fields = { seed: Math.floor(Math.random() * 1e6), ...fieldsOf("brief") };
  byId("finds").replaceChildren();
  const found = await composing.run("compose", fields, {
    onFind: ({ fen, score }) => byId("finds").prepend(offer(fen, () => openInEditor(fen, `${fields.stipulation}`), pointsLabel(score), " Open in the editor")),
  });
  if (!found.output) throw new Error("no problem was found; try more seconds, more men or fewer motifs");
  await showRanking(composing, found, fields.weights);
});

function drawJob() {
  for (const label of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-jobs]"))) label.hidden = !label.dataset.jobs?.includes(jobMenu.value);
  /** @type {HTMLSelectElement} */ (document.querySelector("#batch [name=weights]")).value = jobMenu.value === "mine" ? "tactics" : "problemist";
}

async function guessJob() {
  const file = fileInput.files?.[0];
  if (!file || !/\.pgn/i.test(file.name)) return;
  jobMenu.value = /^\[FEN /m.test(await file.slice(0, 2000).text()) ? "rank" : "mine";
  drawJob();
}

onSubmit("batch", async () => {
  const [file, command] = [fileInput.files?.[0], jobMenu.value];
  if (!file?.size) throw new Error("the file is empty");
  if (file.size >= MAX_FILE) throw new Error("the file is over 64 MiB; use the command line for it");
  /** @type {Fields} */
  const fields = { ...fieldsOf("batch"), input: file.name };
  if (command !== "solve") return showRanking(collecting, await collecting.run(command, fields, { file }), fields.weights);
  const { output, summary, notices } = await collecting.run(command, { ...fields, format: "page" }, { file });
  showResults({ page: output, summary, notices, origin: { command, fields: { ...fields, needsFile: true }, file } });
});
jobMenu.addEventListener("change", drawJob);
fileInput.addEventListener("change", guessJob);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  fileInput.files = event.dataTransfer.files;
  location.hash = viewLink("collection");
  guessJob();
});

onClick("explain", () => attempt(async () => {
  const origin = { command: "score", fields: scoringFields() };
  showResults({ page: (await improving.run("score", { ...origin.fields, format: "page" })).output, summary: "", notices: [], origin });
}));
onClick("to-editor", () => shownEntry?.fen && openInEditor(shownEntry.fen, shownEntry.stipulation));
offerExports("results-export", (flags) => {
  const { command = "", fields: { needsFile, ...fields } = {}, file } = results?.origin ?? {};
  if (needsFile && !file) throw new Error("the file did not survive the reload; test it again to export it");
  const set = Object.entries(changedWeights).map(([name, value]) => `${name}=${value}`);
  return post(command, { ...fields, set, ...flags }, { file });
});
