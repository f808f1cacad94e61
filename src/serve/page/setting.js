// The problem in the editor, and its history.

import { address } from "../../report/page/address.js";
import { menAfter } from "../../report/page/board.js";
import { loadStored } from "../../report/page/storage.js";

/** @import { Men } from "../../report/page/board.js" */
/** @import { Fields } from "./server.js" */

/**
 * Every part is text, as in the address. `rights` are the later fields of a pasted FEN.
 * @typedef {Record<"board" | "turn" | "rights" | "stipulation" | "twins" | "key" | "solutions" | "duplex" | "weights", string>} Setting
 */

/** @type {Setting} */
export const EMPTY_SETTING = {
  board: "8/8/8/8/8/8/8/8",
  turn: "",
  rights: "",
  stipulation: "",
  twins: "",
  key: "",
  solutions: "",
  duplex: "",
  weights: "",
};
/** @type {Setting} */
const FIRST_SETTING = { ...EMPTY_SETTING, board: "kbK5/pp6/1P6/8/8/8/8/R7", stipulation: "#2" };
const MAX_UNDOS = 200;

export const editHistory = loadStored("localStorage", "settings", { settings: [FIRST_SETTING], now: 0 });

/** The setting that the editor shows. */
export function setting() {
  return editHistory.settings[editHistory.now];
}

/**
 * Adds a changed setting to the history. Whether anything changed.
 * @param {Partial<Setting>} changes
 */
export function recordSetting(changes) {
  const next = { ...setting(), ...changes };
  if (JSON.stringify(next) === JSON.stringify(setting())) return false;
  editHistory.settings = [...editHistory.settings.slice(0, editHistory.now + 1), next].slice(-MAX_UNDOS);
  editHistory.now = editHistory.settings.length - 1;
  return true;
}

/**
 * The setting that the address names, or null if it has no valid board.
 * @returns {?Setting}
 */
export function settingInAddress() {
  const ranks = address().get("board")?.split("/") ?? [];
  const isRank = (/** @type {string} */ rank) =>
    /^[1-8kqrbnp]+$/i.test(rank) && rank.replace(/\d/g, (gap) => ".".repeat(Number(gap))).length === 8;
  if (ranks.length !== 8 || !ranks.every(isRank)) return null;
  return /** @type {Setting} */ (
    Object.fromEntries(Object.keys(EMPTY_SETTING).map((name) => [name, address().get(name) ?? ""]))
  );
}

/**
 * The setting for a FEN and a stipulation, with the current weights.
 * @param {string} fen
 * @param {?string} stipulation
 * @returns {Setting}
 */
export function settingOf(fen, stipulation) {
  const [board, turn, castling, passed] = fen.split(" ");
  const usual = /^(ser-)?h[#=]\d+$/.test(stipulation ?? "") ? "b" : "w";
  return {
    ...EMPTY_SETTING,
    board,
    turn: turn === usual ? "" : turn,
    rights: `${turn} ${castling} ${passed}`,
    stipulation: stipulation ?? "",
    weights: setting().weights,
  };
}

/**
 * The first field of a FEN.
 * @param {Men} men
 */
export function boardText(men) {
  return ([...men.values()].join("").match(/.{8}/g) ?? []).join("/").replace(/\.+/g, (gap) => `${gap.length}`);
}

/**
 * Moves each man to the square that `image` gives. Null if a man would fall off.
 * @param {Men} men
 * @param {(file: number, rank: number) => [number, number]} image
 */
export function transformMen(men, image) {
  const moved = menAfter(EMPTY_SETTING.board, []);
  for (const [square, man] of [...men].filter(([, man]) => man !== ".")) {
    const [file, rank] = image("abcdefgh".indexOf(square[0]), Number(square[1]));
    moved.set(`${"abcdefgh"[file]}${rank}`, man);
  }
  return moved.size === men.size ? moved : null;
}

/** The FEN of the setting, with as many fields as are known. */
export function settingFen() {
  const { board, turn, rights } = setting();
  return `${board} ${rights || turn}`.trim();
}

/**
 * The fields of a request to solve the setting.
 * @returns {Fields}
 */
export function settingFields() {
  const { stipulation, twins, key, solutions, duplex } = setting();
  return {
    input: settingFen() + (key ? ` bm ${key.replace(/^1\.+|[;\s!]/g, "")};` : ""),
    stipulation: stipulation || null,
    twin: twins
      .split("\n")
      .map((twin) => twin.trim())
      .filter(Boolean),
    solutions: solutions || null,
    duplex: Boolean(duplex),
  };
}
