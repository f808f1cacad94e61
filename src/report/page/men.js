// The men on a board: their letters, names and pictures.

import { makeSvg } from "./dom.js";

/** @typedef {Map<string, string>} Men The letter of the man on each square that has one. */

export const FILES = "abcdefgh";
/** From the top of a diagram down. */
export const RANKS = "87654321";

const ROLES = /** @type {Record<string, string>} */ ({
  p: "pawn",
  n: "knight",
  b: "bishop",
  r: "rook",
  q: "queen",
  k: "king",
});

/**
 * The men of a FEN, or of its first field.
 * @param {string} fen
 * @param {string} ranks The names of its ranks, from the top.
 * @returns {Men}
 */
export function menOf(fen, ranks = RANKS) {
  const men = new Map();
  for (const [row, text] of fen.split(" ")[0].split("/").entries()) {
    const cells = text.replace(/\d/g, (gap) => ".".repeat(Number(gap)));
    for (const [column, man] of [...cells].entries()) {
      if (man !== ".") men.set(FILES[column] + ranks[row], man);
    }
  }
  return men;
}

/**
 * The first field of a FEN.
 * @param {Men} men
 */
export function boardText(men) {
  const rows = [...RANKS].map((rank) => [...FILES].map((file) => men.get(file + rank) ?? ".").join(""));
  return rows.join("/").replace(/\.+/g, (gap) => `${gap.length}`);
}

/** @param {string} man A letter of FEN. */
export function isWhite(man) {
  return man === man.toUpperCase();
}

/**
 * Words such as "white knight".
 * @param {string} man
 */
export function manName(man) {
  return `${isWhite(man) ? "white" : "black"} ${roleName(man)}`;
}

/** @param {string} man */
export function roleName(man) {
  return ROLES[man.toLowerCase()];
}

/** @param {string} man */
export function manPicture(man) {
  const href = `#${isWhite(man) ? "white" : "black"}-${man.toLowerCase()}`;
  return makeSvg("svg", { viewBox: "0 0 45 45", class: "man", "aria-hidden": "true" }, makeSvg("use", { href }));
}
