// Reads and writes single moves. The rules of chess are krasa's: each function is given the legal moves.

/** @import { Men } from "./men.js" */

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
    return legal.filter((move) => castlingName(move, men).length === 2 * word.length - 1);
  }
  // `bc4` is a pawn's capture where there is one, and otherwise the bishop's move.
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

/**
 * "O-O" or "O-O-O" if a move castles, and otherwise "". In Chess960 the king goes to his rook.
 * @param {string} move
 * @param {Men} men
 */
function castlingName(move, men) {
  const ownRook = { K: "R", k: "r" }[men.get(move.slice(0, 2)) ?? ""];
  const files = move.charCodeAt(2) - move.charCodeAt(0);
  if (!ownRook || (Math.abs(files) < 2 && men.get(move.slice(2, 4)) !== ownRook)) return "";
  return files > 0 ? "O-O" : "O-O-O";
}

/**
 * The legal moves that take a man from one square to another. A king castles by going to his rook too.
 * @param {string} from
 * @param {string} to
 * @param {string[]} legal
 * @param {Men} men
 */
export function movesBetween(from, to, legal, men) {
  const own = to ? legal.filter((move) => move.startsWith(from)) : [];
  const direct = own.filter((move) => move.slice(2, 4) === to);
  const isCorner = /^[ah]/.test(to) && to[1] === from[1];
  if (direct.length || !isCorner) return direct;
  return own.filter((move) => castlingName(move, men) === (to[0] === "h" ? "O-O" : "O-O-O"));
}

/**
 * A legal move in SAN, without a sign for check.
 * @param {string} move
 * @param {string[]} legal
 * @param {Men} men
 */
export function sanOf(move, legal, men) {
  const castling = castlingName(move, men);
  if (castling) return castling;
  const from = move.slice(0, 2);
  const to = move.slice(2, 4);
  const letter = (men.get(from) ?? "").toUpperCase();
  if (letter === "P") {
    const promotion = move[4] ? `=${move[4].toUpperCase()}` : "";
    return (from[0] === to[0] ? to : `${from[0]}x${to}`) + promotion;
  }
  const isRival = (/** @type {string} */ other) =>
    other !== move && other.slice(2, 4) === to && men.get(other.slice(0, 2)) === men.get(from);
  const rivals = legal.filter(isRival);
  const isUnique = (/** @type {string} */ part) => rivals.every((other) => !other.slice(0, 2).includes(part));
  const origin = rivals.length ? [from[0], from[1], from].find(isUnique) : "";
  return `${letter}${origin}${men.has(to) ? "x" : ""}${to}`;
}
