// The problem in the editor, and its history.

/**
 * Every part is text, as in the address. `rights` are the later fields of a pasted FEN.
 * @typedef {Record<"board" | "turn" | "rights" | "stipulation" | "twins" | "key" | "solutions" | "duplex" | "weights", string>} Setting
 */

/** @type {Setting} */
const BARE = { board: "8/8/8/8/8/8/8/8", turn: "", rights: "", stipulation: "", twins: "", key: "", solutions: "", duplex: "", weights: "" };
/** @type {Setting} */
const FIRST_SETTING = { ...BARE, board: "kbK5/pp6/1P6/8/8/8/8/R7", stipulation: "#2" };
const MAX_UNDOS = 200;

const past = recall("localStorage", "settings", { settings: [FIRST_SETTING], now: 0 });

function setting() {
  return past.settings[past.now];
}

/** Whether anything changed. @param {Partial<Setting>} changes */
function recordSetting(changes) {
  const next = { ...setting(), ...changes };
  if (JSON.stringify(next) === JSON.stringify(setting())) return false;
  past.settings = [...past.settings.slice(0, past.now + 1), next].slice(-MAX_UNDOS);
  past.now = past.settings.length - 1;
  return true;
}

/** @returns {?Setting} */
function settingInAddress() {
  const ranks = address().get("board")?.split("/") ?? [];
  const isRank = (/** @type {string} */ rank) => /^[1-8kqrbnp]+$/i.test(rank) && rank.replace(/\d/g, (gap) => ".".repeat(Number(gap))).length === 8;
  if (ranks.length !== 8 || !ranks.every(isRank)) return null;
  return /** @type {Setting} */ (Object.fromEntries(Object.keys(BARE).map((name) => [name, address().get(name) ?? ""])));
}

/** @param {string} fen @param {?string} stipulation @returns {Setting} */
function settingOf(fen, stipulation) {
  const [board, turn, castling, passed] = fen.split(" ");
  const usual = /^h[#=]\d+$/.test(stipulation ?? "") ? "b" : "w";
  return { ...BARE, board, turn: turn === usual ? "" : turn, rights: `${turn} ${castling} ${passed}`, stipulation: stipulation ?? "", weights: setting().weights };
}

/** @param {Men} men */
function boardText(men) {
  return ([...men.values()].join("").match(/.{8}/g) ?? []).join("/").replace(/\.+/g, (gap) => `${gap.length}`);
}

/** Null if a man would fall off. @param {Men} men @param {(file: number, rank: number) => [number, number]} image */
function displaced(men, image) {
  const moved = menAfter(BARE.board, []);
  for (const [square, man] of [...men].filter(([, man]) => man !== ".")) {
    const [file, rank] = image("abcdefgh".indexOf(square[0]), Number(square[1]));
    moved.set(`${"abcdefgh"[file]}${rank}`, man);
  }
  return moved.size === men.size ? moved : null;
}

function settingFen() {
  const { board, turn, rights } = setting();
  return `${board} ${rights || turn}`.trim();
}

/** @returns {Fields} */
function settingFields() {
  const { stipulation, twins, key, solutions, duplex } = setting();
  return {
    input: settingFen() + (key ? ` bm ${key.replace(/^1\.+|[;\s!]/g, "")};` : ""),
    stipulation: stipulation || null,
    twin: twins.split("\n").map((twin) => twin.trim()).filter(Boolean),
    solutions: solutions || null,
    duplex: Boolean(duplex),
  };
}
