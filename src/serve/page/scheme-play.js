// Lines that are played on a scheme. It may lack its kings, so a man goes wherever his gait allows.

import { FILES, isWhite } from "../../report/page/men.js";

/** @import { Men } from "../../report/page/men.js" */

/** @typedef {{ from: string, to: string, promotion: string }} Move */

/**
 * How many files and ranks one square is from another.
 * @param {string} from
 * @param {string} to
 */
function offset(from, to) {
  return [FILES.indexOf(to[0]) - FILES.indexOf(from[0]), Number(to[1]) - Number(from[1])];
}

/**
 * Whether no man stands between two squares of one line.
 * @param {Men} men
 * @param {string} from
 * @param {string} to
 */
function isLineOpen(men, from, to) {
  const [files, ranks] = offset(from, to);
  for (let step = 1; step < Math.max(Math.abs(files), Math.abs(ranks)); step++) {
    const file = FILES[FILES.indexOf(from[0]) + step * Math.sign(files)];
    if (men.has(`${file}${Number(from[1]) + step * Math.sign(ranks)}`)) return false;
  }
  return true;
}

/**
 * The squares of the rook before and after a king's move that castles, or null.
 * @param {Men} men
 * @param {string} from
 * @param {string} to
 */
function castlingRook(men, from, to) {
  const [king, rook] = from === "e1" ? "KR" : "kr";
  const [corner, landing] = to[0] === "g" ? "hf" : "ad";
  const isCastling = /^e([18])[cg]\1$/.test(from + to) && men.get(from) === king && men.get(corner + to[1]) === rook;
  return isCastling && isLineOpen(men, from, corner + to[1]) ? [corner + to[1], landing + to[1]] : null;
}

/**
 * Whether the man on one square can go to another, whatever that does to his king.
 * @param {Men} men
 * @param {string} from
 * @param {string} to
 */
export function canReach(men, from, to) {
  const man = men.get(from);
  const victim = men.get(to);
  if (!man || !to || (victim && (isWhite(victim) === isWhite(man) || /k/i.test(victim)))) return false;
  const [files, ranks] = offset(from, to);
  const across = Math.abs(files);
  const along = Math.abs(ranks);
  const isStraight = (!across || !along) && isLineOpen(men, from, to);
  const isDiagonal = across === along && isLineOpen(men, from, to);
  if (/p/i.test(man)) {
    const forward = isWhite(man) ? ranks : -ranks;
    const isAtHome = from[1] === (isWhite(man) ? "2" : "7");
    const isEnPassant =
      from[1] === (isWhite(man) ? "5" : "4") && men.get(to[0] + from[1]) === (isWhite(man) ? "p" : "P");
    if (across) return across === 1 && forward === 1 && (Boolean(victim) || isEnPassant);
    return !victim && isStraight && (forward === 1 || (forward === 2 && isAtHome));
  }
  const gaits = /** @type {Record<string, boolean>} */ ({
    k: Math.max(across, along) === 1 || Boolean(castlingRook(men, from, to)),
    q: isStraight || isDiagonal,
    r: isStraight,
    b: isDiagonal,
    n: across * along === 2,
  });
  return gaits[man.toLowerCase()];
}

/**
 * The men after a move.
 * @param {Men} before
 * @param {Move} move
 * @returns {Men}
 */
export function menAfter(before, { from, to, promotion }) {
  const men = new Map(before);
  const man = before.get(from) ?? "";
  const rook = castlingRook(before, from, to);
  if (rook) {
    men.set(rook[1], before.get(rook[0]) ?? "");
    men.delete(rook[0]);
  }
  if (/p/i.test(man) && !before.has(to)) men.delete(to[0] + from[1]);
  men.delete(from);
  const promoted = isWhite(man) ? promotion.toUpperCase() : promotion;
  return men.set(to, promoted || man);
}

/**
 * A move in long notation, which stays clear whatever men are added.
 * @param {Men} men
 * @param {Move} move
 */
function longName(men, { from, to, promotion }) {
  if (castlingRook(men, from, to)) return to[0] === "g" ? "O-O" : "O-O-O";
  const letter = (men.get(from) ?? "").toUpperCase().replace("P", "");
  const isCapture = men.has(to) || (!letter && from[0] !== to[0]);
  return `${letter}${from}${isCapture ? "x" : "-"}${to}${promotion ? `=${promotion.toUpperCase()}` : ""}`;
}

/**
 * A line as a scheme states it. One that the defender starts is set play, and a second move of the
 * attacker's in a row is his threat.
 * @param {Men} start
 * @param {Move[]} moves
 * @param {string} stipulation
 * @param {boolean} isTry Whether the first move is a try. The last is then its refutation, if it is a defence.
 */
export function lineText(start, moves, stipulation, isTry) {
  const isWhiteFirst = !/^(ser-)?h[#=]/i.test(stipulation.trim());
  const isSeries = /^ser/i.test(stipulation.trim());
  const words = [];
  let men = start;
  let number = 0;
  let wasFirstSide = false;
  for (const [index, move] of moves.entries()) {
    const isFirstSide = isWhite(men.get(move.from) ?? "") === isWhiteFirst;
    const isRefutation = isTry && !isFirstSide && moves.length === 2;
    const name = longName(men, move) + (isTry && index === 0 ? "?" : "") + (isRefutation ? "!" : "");
    if (isFirstSide || index === 0) number += 1;
    if (!isFirstSide) words.push(index === 0 ? `1...${name}` : name);
    else words.push(wasFirstSide && !isSeries ? `(${number}.${name})` : `${number}.${name}`);
    wasFirstSide = isFirstSide;
    men = menAfter(men, move);
  }
  return words.join(" ");
}
