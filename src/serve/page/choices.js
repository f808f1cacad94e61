// The menus of weights and of motifs, in words for people.

import { byId, make } from "../../report/page/dom.js";
import { findItem, listItems } from "./items.js";
import { causeOf } from "./messages.js";
import { ask } from "./server.js";

/** @import { WeightOptions } from "./items.js" */

/** @typedef {{ id: string, title: string, family: string, description: string, scoredBy: string[], meritIn: string[] }} Motif */

/** What this krasa offers. @type {{ own: ?string, motifs: Motif[], banqi: boolean, scripts: boolean }} */
export const choices = await ask("choices", {}).catch((error) => {
  // No view can do without these.
  byId("starting").textContent = causeOf(error);
  throw error;
});

const PROFILES = {
  problemist: "Problemist",
  tactics: "Tactics",
  brilliancy: "Brilliancy",
  study: "Study",
  classic: "Classic",
};

/**
 * Whether this is the name of a built-in profile.
 * @param {string} name
 */
export function isProfile(name) {
  return Object.hasOwn(PROFILES, name);
}

/**
 * The title of the motif with this id, or else the word itself.
 * @param {string} word
 */
export function motifTitle(word) {
  return choices.motifs.find(({ id }) => id === word)?.title ?? word;
}

/**
 * A message with the title of each motif that it names by its id.
 * @param {string} text
 */
export function withTitles(text) {
  return text.replace(/`([^`]*)`/g, (_, word) => `“${motifTitle(word)}”`);
}

/**
 * Replaces a menu's options, and keeps its choice if that is still there.
 * @param {HTMLInputElement | HTMLSelectElement} menu
 * @param {HTMLElement[]} options
 */
export function setOptions(menu, options) {
  const { value } = menu;
  menu.replaceChildren(...options);
  menu.value = value;
  if (menu instanceof HTMLSelectElement && menu.selectedIndex < 0) menu.selectedIndex = 0;
}

/**
 * Fills a menu with the built-in profiles and the user's own tastes.
 * @param {HTMLInputElement} menu
 */
export function fillWeightsMenu(menu) {
  const tastes = listItems("taste").filter(({ scoring }) => scoring.set.length);
  const names = [
    ["", "Automatic"],
    ...Object.entries(PROFILES),
    ...(choices.own ? [["own", choices.own]] : []),
    ...tastes.map(({ id, title }) => [id, title || "My taste"]),
  ];
  setOptions(
    menu,
    names.map(([value, name]) => make("option", { value }, name)),
  );
}

/**
 * The options of a request for what is chosen in a menu of weights.
 * @param {string} chosen
 * @param {string} suitable The profile to use if nothing is chosen, or something that is not here.
 * @returns {WeightOptions}
 */
export function weightOptions(chosen, suitable) {
  const isHere = isProfile(chosen) || (chosen === "own" && choices.own);
  return findItem("taste", chosen)?.scoring ?? { weights: isHere ? chosen : suitable, set: [] };
}

/**
 * Fills a menu with motifs, by their families.
 * @param {HTMLInputElement} menu
 * @param {(motif: Motif) => boolean} isOffered
 * @param {string} none The words for no choice.
 */
export function fillMotifMenu(menu, isOffered, none) {
  const motifs = choices.motifs.filter(isOffered).sort((a, b) => a.title.localeCompare(b.title));
  const families = [...new Set(motifs.map(({ family }) => family))].sort();
  const groups = families.map((label) => {
    const members = motifs.filter(({ family }) => family === label);
    const options = members.map(({ id, title, description }) =>
      make("option", { value: id, title: description }, title),
    );
    return make("optgroup", { label }, ...options);
  });
  setOptions(menu, [make("option", { value: "" }, none), ...groups]);
}

/**
 * Fills a menu with the encodings in which files of chess are commonly saved.
 * @param {HTMLInputElement} menu
 */
export function fillEncodingMenu(menu) {
  const encodings = [
    ["", "Unicode (UTF-8)"],
    ["windows-1252", "Western European (Latin-1)"],
    ["windows-1250", "Central European"],
    ["windows-1251", "Cyrillic (Windows)"],
    ["koi8-r", "Cyrillic (KOI8)"],
    ["windows-1253", "Greek"],
    ["windows-1254", "Turkish"],
    ["gb18030", "Chinese, simplified"],
    ["big5", "Chinese, traditional"],
    ["shift_jis", "Japanese"],
  ];
  setOptions(
    menu,
    encodings.map(([value, name]) => make("option", { value }, name)),
  );
}
