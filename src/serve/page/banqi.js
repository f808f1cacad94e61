// A game of Chinese dark chess against the engine.

import { byId, make, onClick } from "../../report/page/dom.js";
import { loadStored, store } from "../../report/page/storage.js";
import { fieldsOf, onSubmit, reportErrors } from "./forms.js";
import { post } from "./server.js";

/** @import { Fields } from "./server.js" */

/** @typedef {{ letter: string, character: string, name: string, colour: ?string }} Disc */
/**
 * @typedef {object} BanqiState
 * @property {string} position
 * @property {(?Disc)[]} cells
 * @property {Disc[]} pool
 * @property {?string} turn
 * @property {number} plies_left
 * @property {string[]} moves
 * @property {string[]} legal
 * @property {?string} end
 * @property {?{ result: number, plies: ?number, line: string[] }} verdict
 */

const randomSeed = () => Math.floor(Math.random() * 2 ** 48);
const savedGame = loadStored("localStorage", "banqi", {
  start: "",
  seed: randomSeed(),
  first: true,
  level: 3,
  chinese: true,
  moves: /** @type {string[]} */ ([]),
});
/** @type {?BanqiState} */
let banqiState = null;
/** The square of the man that has been picked up. */
let selectedSquare = "";
let pendingRequest = new AbortController();

const isPlayersTurn = () => (savedGame.moves.length % 2 === 0) === savedGame.first;
const playableMoves = () =>
  isPlayersTurn() && banqiState?.moves.length === savedGame.moves.length ? banqiState.legal : [];

/**
 * The element for one man.
 * @param {Disc} disc
 */
function drawDisc({ letter, character, name, colour }) {
  return make(
    "span",
    { className: `disc ${colour ?? "face"}`, title: name },
    savedGame.chinese ? character : letter.toUpperCase(),
  );
}

const squareButtons = Array.from({ length: 32 }, (_, index) => {
  const name = `${"abcdefgh"[index % 8]}${index >> 3}`;
  const button = make("button", { type: "button", onclick: () => touchDisc(name) });
  button.dataset.square = name;
  return button;
});
byId("banqi-board").append(...[3, 2, 1, 0].flatMap((rank) => squareButtons.slice(8 * rank, 8 * rank + 8)));

/**
 * What the endgame tables say of the position, or "".
 * @param {BanqiState} state
 */
function verdictText({ verdict, plies_left }) {
  if (!verdict) return "";
  if (verdict.plies === null) return "The tables say: a draw, with best play.";
  const winner = verdict.result > 0 === isPlayersTurn() ? "you win" : "krasa wins";
  const caution = verdict.plies > plies_left ? " They ignore the draw rule." : "";
  return `The tables say: ${winner} in ${verdict.plies} ${verdict.plies === 1 ? "ply" : "plies"}, starting with ${verdict.line[0]}.${caution}`;
}

/** Draws the board, the status and the men that are still face down. */
function drawBanqi() {
  if (!banqiState) return;
  const { cells, pool, turn, moves, end, plies_left, position } = banqiState;
  squareButtons.forEach((button, index) => {
    const name = button.dataset.square ?? "";
    const disc = cells[index];
    const marks = {
      moved: moves.at(-1)?.includes(name),
      held: name === selectedSquare,
      target: selectedSquare && playableMoves().includes(selectedSquare + name),
    };
    button.className = Object.entries(marks)
      .filter(([, holds]) => holds)
      .map(([mark]) => mark)
      .join(" ");
    button.ariaLabel = `${name}, ${disc?.name ?? "empty"}`;
    button.replaceChildren(disc ? drawDisc(disc) : "");
  });
  /** @type {Record<string, string>} */
  const ends = {
    lost: isPlayersTurn() ? "krasa wins" : "You win",
    repetition: "Drawn by repetition",
    quiet: "Drawn: no capture or flip for 40 plies",
  };
  const asked = turn ? `Your move, as ${turn}` : "Flip a man for your colour";
  byId("banqi-status").textContent = end ? ends[end] : isPlayersTurn() ? asked : "krasa is thinking";
  byId("banqi-verdict").textContent = verdictText(banqiState);
  byId("banqi-clock").textContent =
    !end && plies_left <= 20 ? `Plies left for a capture or a flip: ${plies_left}.` : "";
  byId("banqi-pool").replaceChildren(pool.length ? "Face down: " : "", ...pool.map(drawDisc));
  byId("banqi-ranks").replaceChildren(
    ...["帥G", "仕A", "相E", "俥R", "傌H", "炮C", "兵S"].map(([character, letter]) =>
      drawDisc({ letter, character, name: "red", colour: "red" }),
    ),
  );
  byId("banqi-position").textContent = position;
  byId("banqi-back").toggleAttribute("disabled", moves.length < (savedGame.first ? 1 : 2));
}

/**
 * Shows the game with these changes, unless they are refused, and lets the engine answer.
 * @param {Partial<typeof savedGame>} changes
 */
export function changeBanqi(changes) {
  pendingRequest.abort();
  pendingRequest = new AbortController();
  const { signal } = pendingRequest;
  const ask = async (/** @type {typeof savedGame} */ wanted, /** @type {Fields} */ fields) => {
    const { start, seed, moves } = wanted;
    const answer = await (await post("banqi", { start, seed, moves, ...fields }, { signal })).json();
    banqiState = answer;
    store(
      "localStorage",
      "banqi",
      Object.assign(savedGame, wanted, { chinese: savedGame.chinese, moves: [...answer.moves] }),
    );
    drawBanqi();
  };
  selectedSquare = "";
  return reportErrors(async () => {
    await ask({ ...savedGame, ...changes }, {});
    if (!isPlayersTurn()) await ask(savedGame, { level: savedGame.level });
    await ask(savedGame, { probe: true });
  });
}

/**
 * Flips or selects the man on a square, or moves the selected man there.
 * @param {string} square
 */
function touchDisc(square) {
  const played = [selectedSquare + square, square + square].find((move) => playableMoves().includes(move));
  if (played) return changeBanqi({ moves: [...savedGame.moves, played] });
  selectedSquare = square !== selectedSquare && playableMoves().some((move) => move.startsWith(square)) ? square : "";
  drawBanqi();
}

onSubmit("new-banqi", () => {
  const { first, level, start } = fieldsOf("new-banqi");
  return changeBanqi({
    first: `${first}` === "true",
    level: Number(level),
    start: `${start ?? ""}`,
    seed: randomSeed(),
    moves: [],
  });
});
onClick("banqi-back", () => changeBanqi({ moves: savedGame.moves.slice(0, isPlayersTurn() ? -2 : -1) }));
onClick("banqi-script", () => {
  store("localStorage", "banqi", Object.assign(savedGame, { chinese: !savedGame.chinese }));
  drawBanqi();
});
for (const name of /** @type {const} */ (["first", "level", "start"])) {
  /** @type {HTMLInputElement} */ (document.querySelector(`#new-banqi [name=${name}]`)).value = `${savedGame[name]}`;
}
