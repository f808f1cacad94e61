// A problem as the editor holds it. `input/setting.rs` reads the same parts.

import { FILES, boardText, menOf } from "../../report/page/men.js";

/** @import { Men } from "../../report/page/men.js" */

/** Every part is text, as in the address. An empty one is left to the conventions of composition. */
export const EMPTY_SETTING = {
  board: "8/8/8/8/8/8/8/8",
  turn: "",
  castling: "",
  passed: "",
  stipulation: "",
  twins: "",
  zero: "",
  duplex: "",
  solutions: "",
  key: "",
  solution: "",
  weights: "",
  title: "",
  authors: "",
  source: "",
  date: "",
  notes: "",
};

/** @typedef {typeof EMPTY_SETTING} Setting */

/** The parts that have no effect on its solution. @type {(keyof Setting)[]} */
export const DETAILS = ["title", "authors", "source", "date", "notes"];

/** The king and the rook that each right to castle needs. @type {Record<string, [string, string]>} */
const CASTLERS = { K: ["Ke1", "Rh1"], Q: ["Ke1", "Ra1"], k: ["ke8", "rh8"], q: ["ke8", "ra8"] };

/**
 * The setting that has those of these values which are parts of one.
 * @param {Record<string, unknown>} values
 * @returns {Setting}
 */
export function settingOf(values) {
  const parts = Object.entries(EMPTY_SETTING).map(([name, empty]) => [name, `${values[name] || empty}`]);
  return /** @type {Setting} */ (Object.fromEntries(parts));
}

/**
 * What is the same for two settings that differ only in their details.
 * @param {Setting} setting
 */
export function problemKey(setting) {
  return JSON.stringify(Object.entries(setting).filter(([name]) => !DETAILS.some((detail) => detail === name)));
}

/**
 * A setting as the input of a request.
 * @param {Partial<Setting>} setting
 * @param {Record<string, string>} fields Further fields of its record.
 */
export function settingLine(setting, fields = {}) {
  return JSON.stringify({ setting: { fields, ...setting } });
}

/** @param {Setting} setting */
export function isStudy({ stipulation }) {
  return ["+", "="].includes(stipulation.trim());
}

/**
 * The side that starts, as "w" or "b", unless the setting says otherwise.
 * @param {string} stipulation
 */
export function usualTurn(stipulation) {
  return /^(ser-)?h[#=]\d+\*?$/i.test(stipulation.replaceAll(" ", "")) ? "b" : "w";
}

/** @param {string} board The first field of a FEN. */
function isBoard(board) {
  const ranks = board.replace(/[1-8]/g, (gap) => "P".repeat(Number(gap))).split("/");
  return ranks.length === 8 && ranks.every((rank) => /^[kqrbnp]{8}$/i.test(rank));
}

/**
 * The rights to castle for which king and rook stand at home, as a FEN writes them.
 * @param {string} board
 */
export function possibleCastling(board) {
  const men = menOf(board);
  const isAtHome = (/** @type {string} */ placed) => men.get(placed.slice(1)) === placed[0];
  const rights = Object.keys(CASTLERS).filter((right) => CASTLERS[right].every(isAtHome));
  return rights.join("") || "-";
}

/**
 * The squares on which a pawn could have been passed, with this side to move.
 * @param {string} board
 * @param {string} turn
 */
export function possiblePassedSquares(board, turn) {
  const men = menOf(board);
  const [pawn, taker, rank, passed, home] = turn === "w" ? "pP567" : "Pp432";
  const hasTaker = (/** @type {number} */ column) => men.get(FILES[column] + rank) === taker;
  const files = [...FILES].filter((file, column) => {
    const isOpen = !men.has(file + passed) && !men.has(file + home);
    return men.get(file + rank) === pawn && isOpen && (hasTaker(column - 1) || hasTaker(column + 1));
  });
  return files.map((file) => file + passed);
}

/**
 * The FEN of a setting, with as many fields as it states.
 * @param {Setting} setting
 */
export function fenOf({ board, turn, castling, passed, stipulation }) {
  if (!castling && !passed) return `${board} ${turn}`.trim();
  return [board, turn || usualTurn(stipulation), castling || possibleCastling(board), passed || "-"].join(" ");
}

/**
 * The parts of a setting that a bare FEN states, or null if the text is anything else.
 * @param {string} text
 * @param {string} stipulation
 */
export function parseFen(text, stipulation) {
  const fields = /^(\S+)(?:\s+([wb])(?:\s+([KQkqA-Ha-h]+|-)(?:\s+([a-h][36]|-)(?:\s+\d+){0,2})?)?)?$/.exec(text.trim());
  const [, written = "", turn = "", castling = "", passed = ""] = fields ?? [];
  // Problemists write S for the knight.
  const board = written.replaceAll("S", "N").replaceAll("s", "n");
  if (!isBoard(board)) return null;
  return {
    board,
    turn: turn === usualTurn(stipulation) ? "" : turn,
    castling: castling === possibleCastling(board) ? "" : castling,
    passed: passed === "-" ? "" : passed,
  };
}

/**
 * The changes that put these men on the board. A right that they no longer allow is dropped.
 * @param {Setting} setting
 * @param {Men} men
 */
export function withMen({ turn, castling, passed, stipulation }, men) {
  const board = boardText(men);
  const possible = possibleCastling(board);
  const kept = [...castling].filter((right) => possible.includes(right)).join("") || "-";
  const isStillPassed = possiblePassedSquares(board, turn || usualTurn(stipulation)).includes(passed);
  return { board, castling: castling && kept !== possible ? kept : "", passed: isStillPassed ? passed : "" };
}

/**
 * The setting that an address names, or null if it has no valid board. Release 2 wrote the later
 * fields of the FEN as `rights`.
 * @param {Record<string, string>} values
 */
export function settingInLink(values) {
  if (!isBoard(values.board ?? "")) return null;
  const rights = values.rights ? parseFen(`${values.board} ${values.rights}`, values.stipulation ?? "") : null;
  return settingOf({ ...values, ...rights });
}
