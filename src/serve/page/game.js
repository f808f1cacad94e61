// A game against the engine.

import { bindBoard, drawBoard, menAfter, moveMarks, offerPromotions } from "../../report/page/board.js";
import { byId, download, make, onClick } from "../../report/page/dom.js";
import { loadStored, store } from "../../report/page/storage.js";
import { fieldsOf, onSubmit, reportErrors } from "./forms.js";
import { makeOffer } from "./offers.js";
import { collecting, showRanking } from "./results.js";
import { jsonLines, post } from "./server.js";

/** @import { Fields } from "./server.js" */

/** @typedef {{ fen: string, moves: string[], names: string[], legal: string[], result: ?string, reason: ?string }} GameState */

export const savedGame = loadStored("localStorage", "game", {
  side: "w",
  level: 2,
  moves: /** @type {string[]} */ ([]),
  resigned: false,
});
/** @type {?GameState} */
let state = null;
/** The square of the man that has been picked up. */
let selectedSquare = "";
let pendingRequest = new AbortController();

const isPlayersTurn = () => state?.fen.split(" ")[1] === savedGame.side;
const gameResult = () => (savedGame.resigned ? (savedGame.side === "w" ? "0-1" : "1-0") : state?.result);
const playableMoves = () =>
  isPlayersTurn() && !gameResult() && state?.moves.length === savedGame.moves.length ? state.legal : [];
const numberedMoves = () => (state?.names ?? []).flatMap((name, ply) => (ply % 2 ? [name] : [`${ply / 2 + 1}.`, name]));

/** The game so far, as PGN. */
function gamePgn() {
  const players = ["Player", `krasa, strength ${savedGame.level}`];
  const [White, Black] = savedGame.side === "w" ? players : players.reverse();
  const tags = {
    Event: "Casual game",
    Site: "?",
    Date: new Date().toISOString().slice(0, 10).replaceAll("-", "."),
    Round: "-",
    White,
    Black,
    Result: gameResult() ?? "*",
  };
  const moves = [...numberedMoves(), tags.Result].join(" ").replace(/(.{1,79})( |$)/g, "$1\n");
  return `${Object.entries(tags)
    .map(([name, value]) => `[${name} "${value}"]\n`)
    .join("")}\n${moves}`;
}

/** Draws the board, the status and the moves. */
function drawGame() {
  if (!state) return;
  const result = gameResult();
  const last = state.moves.at(-1) ?? "";
  const classes = { moved: [last.slice(0, 2), last.slice(2, 4)], ...moveMarks(playableMoves(), selectedSquare) };
  drawBoard(byId("game-board"), savedGame.side === "b", menAfter(state.fen, []), { classes, interactive: true });
  const end =
    result === "1/2-1/2" ? "Drawn" : (result === "1-0") === (savedGame.side === "w") ? "You win" : "krasa wins";
  const turn = isPlayersTurn() ? `${state.names.at(-1)?.endsWith("+") ? "Check. " : ""}Your move` : "krasa is thinking";
  byId("game-status").textContent = result
    ? `${end} by ${savedGame.resigned ? "resignation" : state.reason}, ${result}`
    : turn;
  byId("game-moves").textContent = numberedMoves().join(" ").replaceAll(". ", ".");
  byId("game-back").toggleAttribute(
    "disabled",
    !savedGame.resigned && savedGame.moves.length < (savedGame.side === "w" ? 1 : 2),
  );
  byId("resign").toggleAttribute("disabled", Boolean(result));
}

/**
 * The mates that either side had. Those in one are asked for by themselves.
 * @param {AbortSignal} signal
 */
async function reviewGame(signal) {
  const mine = async (/** @type {number} */ mate) =>
    (await post("mine", { input: gamePgn(), mate, weights: "tactics" }, { signal })).text();
  /** @type {{ fen: string, mate: number, ply: number, outcome: string }[]} */
  const mates = jsonLines((await mine(3)) + (await mine(1))).sort((a, b) => a.ply - b.ply);
  const show = (/** @type {object} */ mate) =>
    reportErrors(() => showRanking(collecting, { output: JSON.stringify(mate), summary: "", notices: [] }, "tactics"));
  const offers = mates.map((mate) =>
    makeOffer(
      mate.fen,
      () => show(mate),
      make("b", {}, `Move ${(mate.ply >> 1) + 1}: ${mate.outcome}. `),
      `${mate.fen.includes(` ${savedGame.side} `) ? "You" : "krasa"} had mate in ${mate.mate}.`,
    ),
  );
  byId("game-mates").replaceChildren(
    make("h2", {}, mates.length ? "The mates in this game" : "Nobody had a mate in up to 3"),
    make("ul", { className: "offers" }, ...offers),
  );
}

/** Shows the game after its moves, and lets the engine answer. */
export async function advanceGame() {
  pendingRequest.abort();
  pendingRequest = new AbortController();
  const { signal } = pendingRequest;
  const ask = async (/** @type {Fields} */ fields) => {
    const answer = await (await post("game", { moves: savedGame.moves, ...fields }, { signal })).json();
    state = answer;
    savedGame.moves = [...answer.moves];
    selectedSquare = "";
    store("localStorage", "game", savedGame);
    drawGame();
  };
  byId("game-mates").replaceChildren();
  await ask({});
  if (!isPlayersTurn() && !gameResult()) await ask({ level: savedGame.level, seed: Math.floor(Math.random() * 1e6) });
  if (gameResult()) await reviewGame(signal);
}

/**
 * Changes the game, and lets the engine answer.
 * @param {Partial<typeof savedGame>} changes
 */
function changeGame(changes) {
  Object.assign(savedGame, changes);
  return reportErrors(advanceGame);
}

bindBoard(byId("game-board"), (square) => {
  const moves = playableMoves().filter((move) => selectedSquare && move.startsWith(selectedSquare + square));
  const play = (/** @type {string} */ move) => changeGame({ moves: [...savedGame.moves, move] });
  if (moves.length === 1) return play(moves[0]);
  if (moves.length === 0) selectedSquare = playableMoves().some((move) => move.startsWith(square)) ? square : "";
  drawGame();
  if (moves.length) offerPromotions(byId("game-board"), moves, play);
});
onSubmit("new-game", () => {
  const { side, level } = fieldsOf("new-game");
  return changeGame({ side: `${side}`, level: Number(level), moves: [], resigned: false });
});
onClick("game-back", () => {
  if (savedGame.resigned) return changeGame({ resigned: false });
  const hasEngineReplied = (savedGame.moves.length % 2 === 0) === (savedGame.side === "w");
  return changeGame({ moves: savedGame.moves.slice(0, hasEngineReplied ? -2 : -1) });
});
onClick("resign", () => changeGame({ resigned: true }));
onClick("save-game", () => download("game.pgn", gamePgn()));
