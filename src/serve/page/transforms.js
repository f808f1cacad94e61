// Mirrors or shifts a whole problem: its men, its twins and its author's moves.

import { FILES, RANKS, menOf } from "../../report/page/men.js";
import { withMen } from "./setting.js";

/** @import { Setting } from "./setting.js" */

/** @typedef {{ files: number, ranks: number, mirrors: boolean }} Transform */

/** A move or a square, such as "Rae1", "exd5", "Qd8-f6" or "Pa7b7", but no part of another word. */
const MOVE = /(?<![\p{L}])\p{Lu}?[a-h]?[1-8]?(?:[-x:*]?[a-h][1-8])+/gu;
/** The changes of a twin whose squares or degrees give a direction, and are no places on the board. */
const DIRECTIONS = /((?:mirror|shift)\s+[a-h][1-8]\W+[a-h][1-8]|rotate\s+\d+)/i;
/** What a mirror makes of such a change. Popeye knows each mirror by only one name. */
const MIRRORED = /** @type {Record<string, string>} */ ({
  "rotate 90": "rotate 270",
  "rotate 270": "rotate 90",
  "mirror a1 h1": "mirror a1<-->h1",
  "mirror a1 a8": "mirror a1<-->a8",
  "mirror a1 h8": "mirror a8<-->h1",
  "mirror a8 h1": "mirror a1<-->h8",
});

/**
 * A text with its files and ranks moved.
 * @param {string} text
 * @param {Transform} transform
 * @param {string} what What is named in the error if a square leaves the board.
 */
function transformText(text, { files, ranks, mirrors }, what) {
  const moveCoordinate = (/** @type {string} */ coordinate) => {
    const column = FILES.indexOf(coordinate);
    const moved = column < 0 ? RANKS[RANKS.indexOf(coordinate) - ranks] : FILES[mirrors ? 7 - column : column + files];
    if (!moved) throw new Error(`${what} would fall off the board`);
    return moved;
  };
  return text.replace(MOVE, (move) => move.replace(/[a-h1-8]/g, moveCoordinate));
}

/**
 * @param {string} twins
 * @param {Transform} transform
 */
function transformTwins(twins, transform) {
  const pieces = twins.split(DIRECTIONS).map((piece, index) => {
    const isDirection = index % 2 === 1;
    if (isDirection && !transform.mirrors) return piece;
    const mirrored = isDirection ? MIRRORED[piece.toLowerCase().replace(/\W+/g, " ")] : undefined;
    return mirrored ?? transformText(piece, transform, "a twin's square");
  });
  return pieces.join("");
}

/**
 * The changes that mirror or shift a setting. It throws if a square would leave the board.
 * @param {Setting} setting
 * @param {Transform} transform
 * @returns {Partial<Setting>}
 */
export function transformed(setting, transform) {
  const men = new Map();
  for (const [square, man] of menOf(setting.board)) men.set(transformText(square, transform, "a man"), man);
  const passed = transform.ranks ? "" : transformText(setting.passed, transform, "a man");
  return {
    ...withMen({ ...setting, passed }, men),
    twins: transformTwins(setting.twins, transform),
    key: transformText(setting.key, transform, "the intended key"),
    solution: transformText(setting.solution, transform, "a move of the author's solution"),
  };
}
