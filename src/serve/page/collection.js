// Ranks, tests or mines a file or a part of the library, and answers questions about it.

import { address } from "../../report/page/address.js";
import { byId, make } from "../../report/page/dom.js";
import { counted, listed } from "../../report/page/words.js";
import { fillEncodingMenu, fillMotifMenu, fillWeightsMenu, weightOptions, withTitles } from "./choices.js";
import { control, fill, onInput, onSubmit, optionsOf, valuesOf } from "./forms.js";
import { ENCODING_ADVICE, checkSize } from "./importing.js";
import { linkToItem } from "./items.js";
import { causeOf, tell } from "./messages.js";
import { saveRun } from "./results.js";
import { SearchSlot, messagesOf } from "./search-slot.js";
import { SAMPLES, fillSourceMenu, inputsOf } from "./sources.js";

/** @import { Values } from "./forms.js" */

/** @typedef {{ games: number, studies: number, positions: number, players: string[] }} Contents */

/** Each job's command, the weights that suit it, and the word for it in a title. */
const JOBS = /** @type {Record<string, { command: string, weights: string, done: string }>} */ ({
  rank: { command: "rank", weights: "problemist", done: "Ranked" },
  test: { command: "solve", weights: "", done: "Tested" },
  mates: { command: "mine", weights: "tactics", done: "Mates in" },
  brilliancies: { command: "mine", weights: "brilliancy", done: "Brilliancies in" },
});
const MAX_PLAYERS_NAMED = 12;

const view = byId("collection");
const form = byId("batch");
const fileInput = /** @type {HTMLInputElement} */ (byId("file"));
const surveying = new SearchSlot();
const running = new SearchSlot(byId("collection-progress"));
/** What the chosen source holds. @type {?Contents} */
let contents = null;
/** The source that was last looked into. */
let surveyed = "";

const sourceMenu = control(form, "source");
const chosenFile = () => (sourceMenu.value ? undefined : fileInput.files?.[0]);
const sourceTitle = () => chosenFile()?.name ?? sourceMenu.querySelector(":checked")?.textContent ?? "";

/** The weights that are chosen, or else those that suit the job and the source. */
function scoring() {
  const job = control(form, "job").value;
  const isOfStudies = job === "rank" && contents && contents.studies > contents.positions;
  return weightOptions(control(form, "weights").value, isOfStudies ? "study" : JOBS[job].weights);
}

/** Shows the controls and the motifs that suit the job. */
function drawForm() {
  const job = control(form, "job").value;
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-jobs]"))) {
    part.hidden = !part.dataset.jobs?.split(" ").includes(job);
  }
  byId("drop").hidden = Boolean(sourceMenu.value);
  byId("batch-encoding").hidden = Boolean(sourceMenu.value);
  const { weights } = scoring();
  fillMotifMenu(control(form, "motif"), ({ scoredBy }) => scoredBy.includes(weights), "any");
  fillMotifMenu(control(form, "without"), ({ scoredBy }) => scoredBy.includes(weights), "none");
}

/** The fields and the file that give a request the chosen source. */
async function chosenInput() {
  const file = chosenFile();
  if (!sourceMenu.value && !file) throw new Error("choose a file first, or other positions");
  if (!file) return { fields: { input: await inputsOf(sourceMenu.value) }, file };
  checkSize(file);
  return { fields: { input: file.name, encoding: control(form, "encoding").value || null }, file };
}

/** Looks into the source, says what it holds, and changes the job if that would skip every record. */
async function survey() {
  const say = (/** @type {string} */ text) => (byId("survey").textContent = text);
  contents = null;
  surveyed = sourceMenu.value;
  say("");
  drawForm();
  if (!sourceMenu.value && !chosenFile()) return surveying.cancel();
  try {
    const { fields, file } = await chosenInput();
    const { output, notices } = await surveying.run("read", { ...fields, survey: true, format: "page" }, { file });
    const { games, studies, positions, players } = /** @type {Contents} */ (JSON.parse(output));
    contents = { games, studies, positions, players };
    const isOfGames = games > studies + positions;
    const job = control(form, "job");
    if (isOfGames !== (JOBS[job.value].command === "mine")) job.value = isOfGames ? "mates" : "rank";
    byId("players").replaceChildren(...players.map((value) => make("option", { value })));
    const holds = isOfGames ? `It holds games, by ${counted(players.length, "player")}.` : "It holds positions.";
    const unreadable = `It cannot be read: ${withTitles(notices[0]?.cause ?? "it holds no record")}.`;
    const advice = notices.some(({ needsEncoding }) => needsEncoding) ? ENCODING_ADVICE : "";
    say(`${games + studies + positions ? holds : unreadable} ${advice}`);
    drawForm();
  } catch (error) {
    if (causeOf(error)) say(causeOf(error));
  }
}

/**
 * The expression that the fields of a question make.
 * @param {Values} values
 */
function questionOf({ men, where }) {
  if (!men) return where?.trim() || null;
  // The user's own words come first, so that a message about them names the right column.
  return where.trim() ? `(${where.trim()}) && men <= ${Number(men)}` : `men <= ${Number(men)}`;
}

/**
 * A hint for a search by a player's name that has found nothing.
 * @param {string} player
 */
function playersHint(player) {
  const players = contents?.players ?? [];
  if (!player || !players.length) return [];
  const rest = players.length - MAX_PLAYERS_NAMED;
  const names = [...players.slice(0, MAX_PLAYERS_NAMED), ...(rest > 0 ? [`${rest} more`] : [])];
  return [`The field Player offers the names in this file: ${listed(names.map((name) => `“${name}”`))}.`];
}

async function start() {
  const { job, men, where, ...values } = valuesOf(form);
  for (const name of ["source", "weights", "encoding"]) delete values[name];
  const { command, done } = JOBS[job];
  const { fields, file } = await chosenInput();
  const weights = command === "solve" ? { weights: "", set: [] } : scoring();
  const options = command === "solve" ? { tree: true } : { ...weights, where: questionOf({ men, where }) };
  const extras = job === "mates" && !values.whole ? { every_mate: true } : {};
  const title = `${done} ${sourceTitle()}`;
  const request = { ...fields, ...optionsOf(values, form), ...options, ...extras, format: "page" };
  const { output, summary, notices } = await running.run(command, request, { file });
  const report = JSON.parse(output);
  const messages = [
    ...(notices.some(({ needsEncoding }) => needsEncoding) ? [ENCODING_ADVICE] : []),
    ...messagesOf(notices),
    ...(report.entries.length ? [] : playersHint(values.player)),
  ];
  if (command === "solve" && values.unsound && !report.entries.length) report.title = "None needs attention";
  const link = linkToItem(saveRun({ title, summary, messages, scoring: weights }, report));
  if (view.hidden) tell(`${title}: ${summary}.`, { label: "See the results", run: () => (location.hash = link) });
  else location.hash = link;
}

/**
 * Makes a dropped file the source.
 * @param {FileList} files
 */
export function chooseFile(files) {
  fileInput.files = files;
  sourceMenu.value = "";
  survey();
}

export const collectionView = {
  show() {
    fillSourceMenu(sourceMenu, Object.keys(SAMPLES), [make("option", { value: "" }, "A file")]);
    fillWeightsMenu(control(form, "weights"));
    fill(form, Object.fromEntries([...address()].filter(([name]) => ["source", "job"].includes(name))));
    if (sourceMenu.value === surveyed) drawForm();
    else survey();
  },
};

fillEncodingMenu(control(form, "encoding"));
onSubmit("batch", start);
onInput(form, (name) => {
  if (["source", "encoding"].includes(name)) survey();
  if (["job", "weights"].includes(name)) drawForm();
});
fileInput.addEventListener("change", survey);
for (const button of byId("sample-questions").querySelectorAll("button")) {
  button.onclick = () => fill(form, { where: button.value });
}
addEventListener("beforeunload", (event) => running.isRunning && event.preventDefault());
