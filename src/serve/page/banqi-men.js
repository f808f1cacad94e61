// The men of dark chess: how they look, and why one may not make a move.

import { make } from "../../report/page/dom.js";
import { FILES } from "../../report/page/men.js";
import { loadStored, store } from "../../report/page/storage.js";

/** @import { BoardStyle } from "../../report/page/board.js" */
/** @import { Men } from "../../report/page/men.js" */

export const FACE_DOWN = "X";
/** Red's letters and then Black's, each from the highest rank down. */
export const LETTERS = "GAERHCSgaerhcs";
const CHARACTERS = "帥仕相俥傌炮兵將士象車馬包卒";
export const ROLES = ["general", "advisor", "elephant", "chariot", "horse", "cannon", "soldier"];
export const SCRIPT_KEY = "banqi characters";

/** It is read when it is first needed, which is after an earlier release's choice has been carried over. @type {?boolean} */
let choice = null;
const isChinese = () => (choice ??= loadStored("localStorage", SCRIPT_KEY, true));

/** Switches between Chinese characters and Latin letters. */
export function switchScript() {
  choice = !isChinese();
  store("localStorage", SCRIPT_KEY, choice);
}

/** @param {string} man */
const rankOf = (man) => LETTERS.indexOf(man) % ROLES.length;

/** @param {string} man */
export function colourOf(man) {
  if (man === FACE_DOWN) return "face-down";
  return man === man.toUpperCase() ? "red" : "black";
}

/**
 * The character or the letter on a man.
 * @param {string} man
 */
export function signOf(man) {
  if (man === FACE_DOWN) return "";
  return isChinese() ? CHARACTERS[LETTERS.indexOf(man)] : man.toUpperCase();
}

/** @type {BoardStyle} */
export const BANQI = {
  className: "banqi",
  ranks: "3210",
  picture: (man) => make("span", { className: `man disc ${colourOf(man)}`, ariaHidden: "true" }, signOf(man)),
  nameOf: (man) => (man === FACE_DOWN ? "face down" : `${colourOf(man)} ${ROLES[rankOf(man)]}`),
};

/**
 * Why a move that krasa does not list as legal is not.
 * @param {Men} men
 * @param {string} from
 * @param {string} to
 */
export function whyIllegal(men, from, to) {
  const role = ROLES[rankOf(men.get(from) ?? "")];
  const victim = men.get(to);
  const distance = Math.abs(FILES.indexOf(from[0]) - FILES.indexOf(to[0])) + Math.abs(Number(from[1]) - Number(to[1]));
  if (victim === FACE_DOWN) return "A man who is face down cannot be captured. To flip him, click him by himself.";
  if (victim && colourOf(victim) === colourOf(men.get(from) ?? "")) return "That man is your own.";
  if (victim && role === "cannon") return "A cannon captures along a rank or a file, over exactly one other man.";
  if (distance > 1 || !victim) return "A man steps one square along a rank or a file.";
  if (role === "general") return "The general cannot capture a soldier.";
  return `The ${role} cannot capture the ${ROLES[rankOf(victim)]}, who ranks higher.`;
}
