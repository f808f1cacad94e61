// Composes from a scheme or from nothing. Each find enters the library as soon as it is made.

import { addressOf } from "../../report/page/address.js";
import { byId, make } from "../../report/page/dom.js";
import { boardText, menOf } from "../../report/page/men.js";
import { NO_PROFILE } from "../../report/page/model.js";
import { Weights, pointsLabel } from "../../report/page/weights.js";
import { counted, sentence } from "../../report/page/words.js";
import { choices, fillMotifMenu, fillWeightsMenu, motifTitle, weightOptions, withTitles } from "./choices.js";
import { linkToSetting } from "./editor.js";
import { control, fill, linesOf, onInput, onSubmit, optionsOf, valuesOf } from "./forms.js";
import { NEW, OpenItem, findItem, linkToItem } from "./items.js";
import { complain, onClick, tell } from "./messages.js";
import { makeOffer, strong } from "./offers.js";
import { saveRun } from "./results.js";
import { SchemeBoard } from "./scheme-board.js";
import { SearchSlot, messagesOf } from "./search-slot.js";
import { EMPTY_SETTING, parseFen, settingLine, settingOf } from "./setting.js";
import { loadPage, newId, subscribe } from "./store.js";

/** @import { Entry, Report } from "../../report/page/model.js" */
/** @import { Values } from "./forms.js" */
/** @import { WeightOptions } from "./items.js" */
/** @import { Run } from "./results.js" */

/** @typedef {{ fen: string, twins: string[], duplex: boolean, solutions: number }} Composed */

const MAX_SEED = 1e6;
const THEMES_ON_A_CARD = 3;

const view = byId("compose");
const form = byId("brief");
const defaults = valuesOf(form);
const opened = new OpenItem("scheme", view, draw);
const slot = new SearchSlot(byId("compose-progress"));
const schemeBoard = new SchemeBoard(setBoard, addLine);
/** An earlier search may still be scoring its finds. They are kept, but the page follows this one. @type {?Finds} */
let latestFinds = null;

/** The fields of the form, as the scheme has them. @returns {Values} */
function values() {
  const { form: own } = opened.item;
  return { ...defaults, ...own, stipulation: own.stipulation ?? defaults.stipulation };
}

/**
 * @param {string} name
 * @param {string} value
 */
function setField(name, value) {
  opened.update({ form: { ...opened.item.form, [name]: value } });
}

/**
 * Adds a line that was played on the board, unless the scheme has it or one that starts with it.
 * @param {string} line
 */
function addLine(line) {
  const lines = linesOf(values().play);
  if (!lines.some((known) => `${known} `.startsWith(`${line} `))) setField("play", [...lines, line].join("\n"));
}

/**
 * Changes the men. If one of them has gone, that can be undone.
 * @param {string} board
 */
function setBoard(board) {
  const earlier = opened.item.board;
  const lettersOf = (/** @type {string} */ text) => [...menOf(text).values()];
  const count = (/** @type {string} */ text, /** @type {string} */ man) => text.split(man).length;
  const hasLostMan = lettersOf(earlier).some((man) => count(board, man) < count(earlier, man));
  opened.update({ board: boardText(menOf(board)) });
  if (hasLostMan) tell("A man has been taken off.", { label: "Undo", run: () => opened.update({ board: earlier }) });
}

function draw() {
  const shown = values();
  const { weights } = weightOptions(shown.weights, "problemist");
  for (const name of ["motif", "second-motif"]) {
    fillMotifMenu(control(form, name), ({ meritIn }) => meritIn.includes(weights), "any");
  }
  fill(form, shown);
  byId("theme-words").textContent = choices.motifs.find(({ id }) => id === shown.motif)?.description ?? "";
  schemeBoard.show(opened.item.board, shown.stipulation);
  drawFinds().catch(complain);
}

/** Shows what the scheme's last run has found. */
async function drawFinds() {
  const run = findItem("run", opened.item.run);
  const key = `${run?.id} ${run?.changed}`;
  if (byId("finds").dataset.run === key) return;
  byId("finds").dataset.run = key;
  const report = run && (await loadPage(run.page));
  if (byId("finds").dataset.run !== key) return;
  const weights = new Weights(report?.profile ?? NO_PROFILE);
  const entries = report?.entries ?? [];
  byId("finds").replaceChildren(...entries.flatMap((entry) => (run ? [findOffer(run, entry, weights)] : [])));
  const link = run && entries.length ? make("a", { href: linkToItem(run) }, "See them as a gallery") : "";
  byId("compose-summary").replaceChildren(run ? sentence(run.summary) : "", " ", link);
}

/**
 * The card of a find, with its key and its themes.
 * @param {Run} run
 * @param {Entry} entry
 * @param {Weights} weights
 */
function findOffer(run, entry, weights) {
  const { beauty, fen, keys, twins, helped } = entry;
  const merits = beauty ? weights.pointsByMotif(beauty).filter(([, points]) => points > 0) : [];
  merits.sort(([, a], [, b]) => b - a);
  const themes = merits.slice(0, THEMES_ON_A_CARD).map(([id]) => weights.titleOf(id));
  const first = keys.map((key) => `1.${key}${helped ? "" : "!"}`).join(", ");
  const heading = make("span", {}, beauty ? pointsLabel(beauty.score) : "", " ", strong(first));
  const men = `${menOf(fen ?? "").size} men`;
  const lines = [heading, themes.join(", "), men, ...twins.map(({ twin }) => twin ?? "")];
  return makeOffer(fen, linkToItem(run, { entry: entry.id }), lines);
}

/**
 * @param {Composed} composed
 * @param {string} stipulation
 */
function settingOfComposed({ fen, twins, duplex, solutions }, stipulation) {
  const parts = { twins: twins.join("\n"), duplex: duplex ? "on" : "", solutions: solutions > 1 ? solutions : "" };
  return settingOf({ ...parseFen(fen, stipulation), stipulation, ...parts });
}

/** The options that the scheme makes, but for its weights. */
function requestOfScheme() {
  const { play, twin, motif, "second-motif": secondMotif, ...others } = values();
  const { board } = opened.item;
  delete others.weights;
  return {
    seed: Math.floor(Math.random() * MAX_SEED),
    ...optionsOf(others, form),
    from: board === EMPTY_SETTING.board ? null : board,
    play: linesOf(play),
    twin: linesOf(twin),
    motif: [motif, secondMotif].filter(Boolean),
    format: "page",
  };
}

/** The finds of one search, which are scored one after another while it goes on. */
class Finds {
  id = newId();
  /** @type {?Report} */
  report = null;
  #scoring = Promise.resolve();

  /**
   * @param {string} title
   * @param {WeightOptions} scoring
   * @param {() => void} onFirst Is called when the run has entered the library.
   */
  constructor(title, scoring, onFirst) {
    this.title = title;
    this.scoring = scoring;
    this.onFirst = onFirst;
  }

  /** @param {import("./setting.js").Setting} setting */
  add(setting) {
    const score = async () => {
      const input = settingLine({ ...setting, title: "Found on the way" });
      const { output } = await new SearchSlot().run("score", { input, ...this.scoring, format: "page" });
      this.#save(JSON.parse(output), { summary: "The best so far, of a search that has not finished" });
    };
    this.#scoring = this.#scoring.then(score).catch(complain);
  }

  /**
   * @param {Report} report
   * @param {Partial<Run>} content
   */
  async finish(report, content) {
    await this.#scoring;
    this.#save(report, content);
  }

  /**
   * Puts newer entries before those that have been found already.
   * @param {Report} newer
   * @param {Partial<Run>} content
   */
  #save(newer, content) {
    const isNew = (/** @type {Entry} */ old) => newer.entries.every(({ fen }) => fen !== old.fen);
    const entries = [...newer.entries, ...(this.report?.entries.filter(isNew) ?? [])];
    const isFirst = !this.report;
    if (!entries.length) return;
    this.report = { ...newer, entries, offered: entries.length };
    saveRun({ id: this.id, title: this.title, scoring: this.scoring, ...content }, this.report);
    if (isFirst) this.onFirst();
  }
}

async function compose() {
  // A line that is still on the board is meant too.
  schemeBoard.addLine();
  const { stipulation, weights, motif } = values();
  const scoring = weightOptions(weights, "problemist");
  opened.update({ run: "" });
  const schemeId = opened.item.id;
  const finds = new Finds(`Composed ${[stipulation, motifTitle(motif)].filter(Boolean).join(", ")}`, scoring, () => {
    if (finds === latestFinds && opened.item.id === schemeId) opened.update({ run: finds.id });
  });
  latestFinds = finds;
  byId("nearest").replaceChildren();
  const onEvent = (/** @type {{ found?: Composed, nearest?: Composed, faults: string[] }} */ event) => {
    if (event.found) finds.add(settingOfComposed(event.found, stipulation));
    if (!event.nearest) return;
    const nearest = settingOfComposed(event.nearest, stipulation);
    const lines = [strong("The nearest setting"), ...event.faults.map((fault) => sentence(withTitles(fault)))];
    byId("nearest").replaceChildren(makeOffer(nearest.board, linkToSetting(nearest), lines));
  };
  const { output, summary, notices } = await slot.run("compose", { ...requestOfScheme(), ...scoring }, { onEvent });
  const report = JSON.parse(output);
  await finds.finish(report, { summary, messages: messagesOf(notices) });
  if (finds !== latestFinds) return;
  if (!finds.report) throw new Error("no problem was found. Try more seconds, more men or fewer demands");
  const see = { label: "See them", run: () => (location.hash = addressOf({ view: "results", id: finds.id })) };
  if (view.hidden) tell(`Composing has ended with ${counted(report.entries.length, "problem")}.`, see);
}

export const composeView = {
  show() {
    const earlier = opened.item.id;
    opened.openFromAddress();
    if (opened.item.id !== earlier) byId("nearest").replaceChildren();
    fillWeightsMenu(control(form, "weights"));
    draw();
  },
};

subscribe(({ ids }) => ids.includes(opened.item.run) && !view.hidden && drawFinds().catch(complain));
onInput(form, setField);
onSubmit("brief", compose);
onClick("new-scheme", () => (location.hash = addressOf({ view: "compose", id: NEW })));
