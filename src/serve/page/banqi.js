// A game of Chinese dark chess against the engine.

import { Board } from "../../report/page/board.js";
import { byId, make } from "../../report/page/dom.js";
import { menOf } from "../../report/page/men.js";
import { BANQI, FACE_DOWN, LETTERS, ROLES, colourOf, signOf, switchScript, whyIllegal } from "./banqi-men.js";
import { fill, onSubmit, valuesOf } from "./forms.js";
import { OpenItem } from "./items.js";
import { Match, OTHER_TAB_MS, pause, startGame, takeBack } from "./match.js";
import { onClick } from "./messages.js";
import { ask } from "./server.js";

/** @import { Rules } from "../../report/page/move-input.js" */
/** @import { Ending, Ply } from "./match.js" */

/**
 * @typedef {object} BanqiState
 * @property {string} position
 * @property {string[]} positions
 * @property {{ letter: string }[]} pool
 * @property {?string} turn
 * @property {number} plies_left
 * @property {string[]} moves
 * @property {string[]} legal
 * @property {?("lost" | "repetition" | "quiet")} end
 * @property {?{ result: number, plies: ?number, line: string[] }} verdict
 */

/** The engine's move comes no sooner, so that the player sees the man that he has flipped before it is taken. */
const REPLY_MS = 900;
/** The draw by quiet moves is announced so many plies before it comes. */
const PLIES_OF_WARNING = 20;
const MAX_SEED = 2 ** 48;

const randomSeed = () => Math.floor(Math.random() * MAX_SEED);
const isFlip = (/** @type {string} */ move) => move.slice(0, 2) === move.slice(2, 4);

const view = byId("banqi");
const opened = new OpenItem("banqi", view, advance, () => ({ seed: randomSeed() }));
const board = new Board("The dark chess board", BANQI);
const match = new Match(board, playerRules, () => advance(false));
/** What krasa last said of the game. @type {?BanqiState} */
let state = null;

const isPlayersTurn = () => (opened.item.moves.length % 2 === 0) === opened.item.first;
/** The player's last move, and the engine's reply if it has come. */
const lastTurn = () => opened.item.moves.slice(isPlayersTurn() ? -2 : -1);

/** @returns {?Rules} */
function playerRules() {
  const { moves, resigned } = opened.item;
  if (!state || state.moves.length !== moves.length || !isPlayersTurn() || state.end || resigned) return null;
  const { legal, turn } = state;
  const play = (/** @type {string} */ move) => {
    match.anticipate(move);
    opened.update({ moves: [...moves, move] });
  };
  return {
    canPick: (square) => colourOf(board.men.get(square) ?? FACE_DOWN) === turn,
    canMove: (from, to) => from !== to && legal.includes(from + to),
    move: (from, to) => play(from + to),
    tap(square, selected) {
      const flips = !selected && legal.includes(square + square);
      if (flips) play(square + square);
      return flips;
    },
    refuse: (from, to) => (byId("banqi-remark").textContent = whyIllegal(board.men, from, to)),
  };
}

/**
 * @param {BanqiState} game
 * @returns {Ply[]}
 */
function pliesOf({ positions, moves }) {
  const boards = positions.map((position) => menOf(position, BANQI.ranks));
  return boards.map((men, ply) => {
    if (ply === 0) return { men, move: "", name: "" };
    const move = moves[ply - 1];
    const from = move.slice(0, 2);
    const to = move.slice(2, 4);
    const sign = signOf(men.get(to) ?? FACE_DOWN);
    if (isFlip(move)) return { men, move, name: `${to} = ${sign}` };
    const captured = boards[ply - 1].get(to);
    return { men, move, captured, name: `${sign} ${from}${captured ? "×" : "–"}${to}` };
  });
}

/**
 * @param {BanqiState} game
 * @returns {?Ending}
 */
function endingOf({ end }) {
  const lost = { result: "0–1", headline: "krasa wins" };
  const drawn = { result: "½–½", headline: "A draw" };
  if (opened.item.resigned) return { ...lost, reason: "By resignation." };
  if (end === "repetition") return { ...drawn, reason: "The position has occurred three times." };
  if (end === "quiet") return { ...drawn, reason: "Nothing was captured or flipped for 40 plies." };
  if (!end) return null;
  if (isPlayersTurn()) return { ...lost, reason: "You have no move left." };
  return { result: "1–0", headline: "You win", reason: "krasa has no move left." };
}

/**
 * What the endgame tables say of a position in which it is the player's turn, or "".
 * @param {BanqiState} game
 */
function verdictText({ verdict, plies_left }) {
  if (!verdict) return "";
  const { plies, result, line } = verdict;
  if (plies === null) return "The tables say: a draw, with best play.";
  const move = isFlip(line[0]) ? `to flip ${line[0].slice(0, 2)}` : `${line[0].slice(0, 2)}–${line[0].slice(2, 4)}`;
  const length = `${plies} ${plies === 1 ? "ply" : "plies"}`;
  const advice = result > 0 ? `you win in ${length}. Your best move` : `krasa wins in ${length}. Your longest defence`;
  return `The tables say: ${advice} is ${move}.${plies > plies_left ? " They ignore the draw rule." : ""}`;
}

/**
 * The engine's last move in words, if that was a capture.
 * @param {Ply | undefined} ply
 */
function captureText(ply) {
  if (!ply?.captured || !isPlayersTurn()) return "";
  const to = ply.move.slice(2, 4);
  return `The ${BANQI.nameOf(ply.men.get(to) ?? FACE_DOWN)} took your ${BANQI.nameOf(ply.captured)} on ${to}.`;
}

/** @param {string} man */
function makeDisc(man) {
  return make("span", { role: "img", ariaLabel: BANQI.nameOf(man), title: BANQI.nameOf(man) }, BANQI.picture(man));
}

/** @param {BanqiState} game */
function draw(game) {
  const { first, moves, resigned } = opened.item;
  const { turn, pool, plies_left, position } = game;
  const plies = pliesOf(game);
  const ending = endingOf(game);
  const invitation = turn ? `Your move, as ${turn}` : "Flip a man for your colour";
  const clock = !ending && plies_left <= PLIES_OF_WARNING ? `Plies left for a capture or a flip: ${plies_left}.` : "";
  // To take back a flip would tell the player what lies there.
  const wouldUnflip = !resigned && lastTurn().some(isFlip);
  state = game;
  match.isPlayerFirst = first;
  match.show(plies, isPlayersTurn() ? invitation : "krasa is thinking", ending);
  byId("banqi-remark").textContent = `${captureText(plies.at(-1))} ${clock}`.trim();
  byId("banqi-verdict").textContent = "";
  byId("banqi-pool").replaceChildren(...pool.map(({ letter }) => makeDisc(letter)));
  byId("banqi-pool-line").hidden = !pool.length;
  byId("banqi-position").textContent = position;
  byId("banqi-back").toggleAttribute("disabled", wouldUnflip || (!resigned && moves.length < (first ? 1 : 2)));
  byId("banqi-back").title = wouldUnflip ? "A flip cannot be taken back" : "";
  byId("banqi-resign").toggleAttribute("disabled", Boolean(ending));
}

function drawRanks() {
  const rows = ROLES.map((role, rank) => {
    const discs = [LETTERS[rank], LETTERS[rank + ROLES.length]].map(makeDisc);
    return make("li", {}, make("span", { className: "men" }, ...discs), role);
  });
  byId("banqi-ranks").replaceChildren(...rows);
}

/**
 * Shows the game after its moves, and lets the engine answer.
 * @param {boolean} isRemote Whether another tab has made the last move.
 */
function advance(isRemote) {
  return match.ask(async (signal) => {
    const { start, seed, moves, level, resigned } = opened.item;
    const game = { start, seed, moves };
    draw(await ask("banqi", game, signal));
    if (state?.end || resigned) return;
    if (isPlayersTurn()) {
      byId("banqi-verdict").textContent = verdictText(await ask("banqi", { ...game, probe: true }, signal));
      return;
    }
    if (isRemote) await pause(OTHER_TAB_MS, signal);
    const [answered] = await Promise.all([ask("banqi", { ...game, level }, signal), pause(REPLY_MS, signal)]);
    opened.update({ moves: answered.moves });
  });
}

async function startAsChosen() {
  const { first, level, start } = valuesOf(byId("new-banqi"));
  const terms = { first: first === "you", level: Number(level), start: start.trim(), seed: randomSeed() };
  // A position that krasa refuses must not become a game.
  await ask("banqi", { start: terms.start, seed: terms.seed, moves: [] });
  startGame(opened, terms, Boolean(state && endingOf(state)));
}

export const banqiView = {
  show() {
    opened.openFromAddress();
    const { first, level, start } = opened.item;
    state = null;
    fill(byId("new-banqi"), { first: first ? "you" : "krasa", level: `${level}`, start });
    drawRanks();
    advance(false);
  },
  hide() {
    match.cancel();
  },
};

view.append(match.element);
match.part("failure").before(byId("banqi-remarks"));
match.part("table").append(byId("banqi-pool-line"));
match.part("side").append(byId("banqi-controls"));
match.part("again").onclick = () => /** @type {HTMLFormElement} */ (byId("new-banqi")).requestSubmit();
onSubmit("new-banqi", startAsChosen);
onClick("banqi-back", () => takeBack(opened, isPlayersTurn()));
onClick("banqi-resign", () => opened.update({ resigned: true }));
onClick("banqi-script", () => {
  switchScript();
  for (const square of board.squares.keys()) board.drawSquare(square);
  drawRanks();
  advance(false);
});
