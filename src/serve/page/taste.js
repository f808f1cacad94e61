// Tuning by eye. The user picks the finer of two positions, and `fit` learns weights from his choices.

import { addressOf } from "../../report/page/address.js";
import { byId, download, make, makeButton } from "../../report/page/dom.js";
import { NO_PROFILE } from "../../report/page/model.js";
import { Study } from "../../report/page/study.js";
import { Weights } from "../../report/page/weights.js";
import { counted, listed } from "../../report/page/words.js";
import { fileName } from "./exports.js";
import { control, fill, onInput } from "./forms.js";
import { NEW, OpenItem, createItem } from "./items.js";
import { attempt, complain, onClick, tell } from "./messages.js";
import { SearchSlot } from "./search-slot.js";
import { settingLine, settingOf } from "./setting.js";
import { fillSourceMenu, inputsOf, sampleSource } from "./sources.js";

/** @import { Entry } from "../../report/page/model.js" */
/** @import { Fit } from "./items.js" */
/** @import { Setting } from "./setting.js" */

/** `fit` needs so many better examples, and so many worse ones. */
const MIN_PAIRS = 10;
/** The pairs are drawn from at most so many positions of the source. */
const POOL_SIZE = 120;
/** So many pairs are drawn, of which the one that teaches most is shown. */
const DRAWS = 30;
const SAMPLE = "problems.epd";

const view = byId("taste");
const form = byId("taste-form");
const opened = new OpenItem("taste", view, draw);
const slot = new SearchSlot(byId("taste-progress"));
const studies = [new Study(), new Study()];
/** The scored positions of the source. @type {Entry[]} */
let pool = [];
/** What that pool was made of. */
let poolKey = "";
/** The two that are shown. @type {Entry[]} */
let pair = [];

const source = () => opened.item.source || sampleSource(SAMPLE);

/**
 * @template T
 * @param {T[]} items
 */
function shuffled(items) {
  const keyed = items.map((item) => ({ item, key: Math.random() }));
  return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}

/** Scores the positions of the source, unless that has been done. */
async function loadPool() {
  const { weights } = opened.item.scoring;
  const key = `${source()} ${weights}`;
  if (key === poolKey) return;
  poolKey = key;
  showPair([]);
  try {
    const input = shuffled(await inputsOf(source())).slice(0, POOL_SIZE);
    const { output } = await slot.run("rank", { input, weights, top: POOL_SIZE, time: 5, format: "page" });
    pool = JSON.parse(output).entries;
    if (pool.length < 2) throw new Error("these weights score fewer than two of those positions. Choose others");
    showPair(nextPair());
  } catch (error) {
    if (poolKey === key) poolKey = "";
    complain(error);
  }
}

/** Two positions that have seldom been shown, and if possible have the same stipulation. */
function nextPair() {
  const judged = opened.item.preferences.flatMap(({ better, worse }) => [better.board, worse.board]);
  const timesShown = (/** @type {Entry} */ { setting }) => judged.filter((board) => board === setting?.board).length;
  const cost = (/** @type {Entry[]} */ drawn) => {
    const repeats = drawn.reduce((total, entry) => total + timesShown(entry) + (pair.includes(entry) ? 1 : 0), 0);
    return repeats + (drawn[0].stipulation === drawn[1].stipulation ? 0 : 1);
  };
  const draws = Array.from({ length: DRAWS }, () => shuffled(pool).slice(0, 2));
  return draws.reduce((best, drawn) => (cost(drawn) < cost(best) ? drawn : best));
}

/**
 * Shows two positions. Their scores and their names would sway the choice, and are left out.
 * @param {Entry[]} entries
 */
function showPair(entries) {
  pair = entries;
  byId("pair").hidden = !entries.length;
  for (const [index, entry] of entries.entries()) {
    const anonymous = (/** @type {Entry} */ part) => ({ ...part, beauty: null, whole: [], name: "", credit: "" });
    studies[index].show({ ...anonymous(entry), twins: entry.twins.map(anonymous) }, new Weights(NO_PROFILE));
  }
}

/** @param {number} index That of the finer position. */
function prefer(index) {
  const [better, worse] = [pair[index], pair[1 - index]].map(({ setting }) => settingOf(setting ?? {}));
  const { title, source, scoring, fit } = opened.item;
  // Weights that were set by sliders could not be had again, so no fit may replace them.
  if (scoring.set.length && !fit.pairs) {
    opened.open(createItem("taste", { source, scoring: { weights: scoring.weights, set: [] } }));
    tell(`“${title}” stays as it is. Your choices make a new taste.`);
  }
  opened.update({ preferences: [...opened.item.preferences, { better, worse }] });
  showPair(nextPair());
}

async function learn() {
  const { preferences, scoring } = opened.item;
  const input = preferences.flatMap(({ better, worse }, index) => [
    settingLine(better, { rating: "1", pair: `${index}` }),
    settingLine(worse, { rating: "0", pair: `${index}` }),
  ]);
  const { output } = await slot.run("fit", { input, weights: scoring.weights, label: "rating", group: "pair" });
  const { set, toml, ...fit } = JSON.parse(output);
  opened.update({ scoring: { ...scoring, set }, toml, fit: { ...fit, pairs: preferences.length } });
  byId("taste-result").scrollIntoView({ block: "nearest" });
}

/**
 * What a fit has learned, in sentences.
 * @param {Fit} fit
 */
function storyOf({ lessons, agreement, startingAgreement, pairs }) {
  if (!pairs) return [];
  const titles = (/** @type {boolean} */ isLiked) =>
    lessons.filter(({ liked }) => liked === isLiked).map(({ title }) => title);
  const percent = (/** @type {number} */ share) => `${Math.round(100 * share)}%`;
  const test = `Tested on pairs that it had not seen, it agrees with ${percent(agreement)} of your choices.`;
  return [
    titles(true).length ? `It pays more for: ${listed(titles(true))}.` : "",
    titles(false).length ? `It pays less for: ${listed(titles(false))}.` : "",
    lessons.length ? "" : "No motif tells the positions that you chose from the others.",
    `${test} The starting weights agree with ${percent(startingAgreement)}, and a coin would with 50%.`,
    `That is from ${counted(pairs, "pair")}. With a few dozen or fewer, these shares are rough.`,
  ].filter(Boolean);
}

function draw() {
  const { title, preferences, scoring, fit } = opened.item;
  const missing = MIN_PAIRS - preferences.length;
  const hasWeights = scoring.set.length > 0;
  fill(form, { title, source: source(), base: scoring.weights });
  // Changes to one profile mean nothing to another.
  control(form, "base").disabled = hasWeights;
  const advice =
    missing > 0 ? `Judge ${missing} more, and krasa can learn your weights.` : "More pairs give truer weights.";
  byId("taste-count").textContent = `${counted(preferences.length, "pair")} judged. ${advice}`;
  byId("learn").toggleAttribute("disabled", missing > 0);
  byId("unjudge").toggleAttribute("disabled", !preferences.length);
  byId("taste-result").hidden = !hasWeights;
  const use = `“${title || "My taste"}” is in every menu of weights.`;
  byId("taste-story").replaceChildren(...[...storyOf(fit), use].map((line) => make("p", {}, line)));
  loadPool();
}

export const tasteView = {
  show() {
    opened.openFromAddress();
    fillSourceMenu(control(form, "source"), [SAMPLE]);
    draw();
  },
};

for (const [index, study] of studies.entries()) {
  const choose = makeButton("This one is finer", () => attempt(() => prefer(index)), {
    className: "main choose unprinted",
  });
  study.part("title").append(choose);
  byId("pair").append(study.element);
}
onInput(form, (name, value) => {
  if (name === "base") opened.update({ scoring: { weights: value, set: [] } });
  else opened.update({ [name]: value });
});
onClick("skip-pair", () => pair.length && showPair(nextPair()));
onClick("unjudge", () => {
  const { preferences } = opened.item;
  const { better, worse } = preferences[preferences.length - 1];
  const find = (/** @type {Setting} */ { board }) => pool.filter(({ setting }) => setting?.board === board).slice(0, 1);
  const earlier = [better, worse].flatMap(find);
  opened.update({ preferences: preferences.slice(0, -1) });
  if (earlier.length === 2) showPair(earlier);
});
onClick("learn", learn);
onClick("save-taste", () => download(fileName(opened.item.title || "my taste", "toml"), opened.item.toml));
onClick("new-taste", () => (location.hash = addressOf({ view: "taste", id: NEW })));
