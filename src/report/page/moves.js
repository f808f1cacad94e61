// Reads a typed move, in the notations that krasa's own reader takes.

/** @import { Men } from "./board.js" */

/** The role that each letter or figurine stands for, in English and German. */
// prettier-ignore
const LETTERS = /** @type {Record<string, string>} */ ({
  K: "k", Q: "q", D: "q", R: "r", T: "r", B: "b", L: "b", N: "n", S: "n", P: "p",
  "♔": "k", "♕": "q", "♖": "r", "♗": "b", "♘": "n", "♙": "p", "♚": "k", "♛": "q", "♜": "r", "♝": "b", "♞": "n", "♟": "p",
});

/**
 * The legal moves that a text can mean, in UCI notation, or null if it is no move at all.
 * @param {string} text
 * @param {string[]} legal
 * @param {Men} men
 * @returns {?string[]}
 */
export function matchingMoves(text, legal, men) {
  const word = text.replace(/^\s*\d+\s*[.…]+\s*/, "").replace(/\s*e\.?p\.?|[\s+#!?=()/x*:×–-]/g, "");
  const roleOf = (/** @type {string} */ move) => men.get(move.slice(0, 2))?.toLowerCase();
  if (/^[o0]{2,3}$/i.test(word)) {
    return legal.filter((move) => {
      const king = men.get(move.slice(0, 2)) ?? "";
      const target = men.get(move.slice(2, 4)) ?? ".";
      const files = move.charCodeAt(2) - move.charCodeAt(0);
      const castles = Math.abs(files) > 1 || target === (king === "K" ? "R" : "r");
      return roleOf(move) === "k" && castles && files > 0 === (word.length === 2);
    });
  }
  // `bc4` is a pawn's capture where there is one, and fallback the bishop's move.
  const readings = [word, word.charAt(0).toUpperCase() + word.slice(1)].flatMap((spelling) => {
    const [, letter, file, rank, to, promotion] =
      /^([^a-z\d])?([a-h])?([1-8])?([a-h][1-8])(\D)?$/u.exec(spelling) ?? [];
    if (!to || (letter && !LETTERS[letter])) return [];
    const role = letter ? LETTERS[letter] : file && rank ? undefined : "p";
    return [
      legal.filter(
        (move) =>
          move.slice(2, 4) === to &&
          (!role || roleOf(move) === role) &&
          move[0] === (file ?? move[0]) &&
          move[1] === (rank ?? move[1]) &&
          (!promotion || move[4] === LETTERS[promotion.toUpperCase()]),
      ),
    ];
  });
  return readings.length ? (readings.find((moves) => moves.length) ?? []) : null;
}
