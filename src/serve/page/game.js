// A game of chess against the engine, and its review.

import { Board } from "../../report/page/board.js";
import { byId, download, make } from "../../report/page/dom.js";
import { menOf } from "../../report/page/men.js";
import { chessRules } from "../../report/page/move-input.js";
import { pointsLabel } from "../../report/page/weights.js";
import { gameOutcome } from "../../report/page/words.js";
import { fill, onSubmit, valuesOf } from "./forms.js";
import { OpenItem, findItem, linkToItem } from "./items.js";
import { Match, OTHER_TAB_MS, pause, startGame, takeBack } from "./match.js";
import { onClick } from "./messages.js";
import { makeOffer, strong } from "./offers.js";
import { saveRun } from "./results.js";
import { SearchSlot } from "./search-slot.js";
import { ask } from "./server.js";

/** @import { Report } from "../../report/page/model.js" */
/** @import { Ending, Ply } from "./match.js" */

/**
 * @typedef {object} GameState
 * @property {string} fen
 * @property {string[]} moves
 * @property {string[]} names
 * @property {string[]} boards
 * @property {string[]} legal
 * @property {?string} result
 * @property {?string} reason
 */

/** The engine's move comes no sooner, so that the player's own has come to rest. */
const REPLY_MS = 350;
const MAX_SEED = 1e6;

const view = byId("game");
const opened = new OpenItem("game", view, advance);
const board = new Board("The game");
const match = new Match(board, playerRules, () => advance(false));
const reviewing = new SearchSlot(byId("review-progress"));
/** The id of the run that each review has become. @type {Map<string, string>} */
const reviews = new Map();
/** What krasa last said of the game. @type {?GameState} */
let state = null;

const isPlayersTurn = () => (opened.item.moves.length % 2 === 0) === (opened.item.side === "w");
/** Such as "2027-01-31", which is how Swedish writes a date. */
const dayOfGame = () => new Date(opened.item.changed).toLocaleDateString("sv");
const result = () => (opened.item.resigned ? (opened.item.side === "w" ? "0-1" : "1-0") : state?.result);

function playerRules() {
  const { moves } = opened.item;
  if (!state || state.moves.length !== moves.length || !isPlayersTurn() || result()) return null;
  return chessRules(board, state.legal, (move) => {
    match.anticipate(move);
    opened.update({ moves: [...moves, move] });
  });
}

/**
 * @param {GameState} game
 * @returns {Ply[]}
 */
function pliesOf({ boards, moves, names }) {
  const positions = boards.map((text) => menOf(text));
  return positions.map((men, ply) => {
    if (ply === 0) return { men, move: "", name: "" };
    const before = positions[ply - 1];
    const move = moves[ply - 1];
    const name = names[ply - 1];
    const [king, pawn] = ply % 2 ? "kp" : "KP";
    // Only a pawn is taken on a square to which no man goes.
    const captured = men.size < before.size ? (before.get(move.slice(2, 4)) ?? pawn) : undefined;
    const check = /[+#]$/.test(name) ? [...men.keys()].find((square) => men.get(square) === king) : undefined;
    return { men, move, name, captured, check };
  });
}

/** @returns {?Ending} */
function ending() {
  const score = result();
  if (!score) return null;
  const reason = `By ${opened.item.resigned ? "resignation" : state?.reason}.`;
  if (score === "1/2-1/2") return { result: "½–½", headline: "A draw", reason };
  const hasWon = (score === "1-0") === (opened.item.side === "w");
  return { result: score.replace("-", "–"), headline: hasWon ? "You win" : "krasa wins", reason };
}

/** @param {GameState} game */
function draw(game) {
  const { side, moves, resigned } = opened.item;
  const check = game.names.at(-1)?.endsWith("+") ? "Check. " : "";
  state = game;
  match.isPlayerFirst = side === "w";
  match.show(pliesOf(game), isPlayersTurn() ? `${check}Your move` : "krasa is thinking", ending());
  byId("game-back").toggleAttribute("disabled", !resigned && moves.length < (side === "w" ? 1 : 2));
  byId("resign").toggleAttribute("disabled", Boolean(result()));
  byId("review").hidden = !result();
}

/**
 * Shows the game after its moves, and lets the engine answer.
 * @param {boolean} isRemote Whether another tab has made the last move.
 */
function advance(isRemote) {
  reviewing.cancel();
  byId("review-finds").replaceChildren();
  return match.ask(async (signal) => {
    const { moves, level } = opened.item;
    draw(await ask("game", { moves }, signal));
    if (result()) return review("Mates", { weights: "tactics", every_mate: true });
    if (isPlayersTurn()) return;
    if (isRemote) await pause(OTHER_TAB_MS, signal);
    const reply = ask("game", { moves, level, seed: Math.floor(Math.random() * MAX_SEED) }, signal);
    const [answered] = await Promise.all([reply, pause(REPLY_MS, signal)]);
    opened.update({ moves: answered.moves });
  });
}

/** The game so far, as PGN. */
function gamePgn() {
  const { side, level } = opened.item;
  const players = ["Player", `krasa, strength ${level}`];
  const [White, Black] = side === "w" ? players : players.reverse();
  const date = dayOfGame().replaceAll("-", ".");
  const tags = { Event: "Casual game", Site: "?", Date: date, Round: "-", White, Black, Result: result() ?? "*" };
  const header = Object.entries(tags).map(([name, value]) => `[${name} "${value}"]\n`);
  const words = (state?.names ?? []).flatMap((name, ply) => (ply % 2 ? [name] : [`${ply / 2 + 1}.`, name]));
  const movetext = [...words, tags.Result].join(" ").replace(/(.{1,79})( |$)/g, "$1\n");
  return `${header.join("")}\n${movetext}`;
}

/**
 * Mines the game, and offers each find. One that is opened enters the library with the others.
 * @param {string} what The finds, in a word.
 * @param {{ weights: string, every_mate?: boolean }} options
 */
async function review(what, options) {
  const { id, moves, side } = opened.item;
  const { output, summary, stopped } = await reviewing.run("mine", { input: gamePgn(), ...options, format: "page" });
  /** @type {Report} */
  const report = JSON.parse(output);
  const reviewKey = [id, what, ...moves].join(" ");
  const open = (/** @type {string} */ entry) => {
    const content = { title: `${what} in your game`, summary, scoring: { weights: options.weights, set: [] } };
    const run = findItem("run", reviews.get(reviewKey) ?? null) ?? saveRun(content, report);
    reviews.set(reviewKey, run.id);
    location.hash = linkToItem(run, { entry, mode: "game" });
  };
  const entries = report.entries.toSorted((a, b) => (a.game?.ply ?? 0) - (b.game?.ply ?? 0));
  const offers = entries.map((entry) => {
    const who = entry.flipped === (side === "b") ? "You" : "krasa";
    const chance = entry.mate ? `mate in ${entry.mate}` : "a combination";
    const score = entry.beauty ? make("span", {}, pointsLabel(entry.beauty.score), " beauty") : "";
    return makeOffer(
      entry.fen,
      () => open(entry.id),
      [strong(`${who} had ${chance}.`), gameOutcome(entry), score],
      entry.flipped,
    );
  });
  const none = make("p", { className: "faint" }, stopped ? "The search was stopped." : "None was found.");
  const list = make("ul", { className: "offers" }, ...offers);
  byId("review-finds").append(make("h2", {}, `${what} in this game`), offers.length ? list : none);
}

function startAsChosen() {
  const { side, level } = valuesOf(byId("new-game"));
  board.orient(side === "b");
  startGame(opened, { side, level: Number(level) }, Boolean(result()));
}

export const gameView = {
  show() {
    opened.openFromAddress();
    const { side, level } = opened.item;
    state = null;
    fill(byId("new-game"), { side, level: `${level}` });
    board.orient(side === "b");
    advance(false);
  },
  hide() {
    match.cancel();
    reviewing.cancel();
  },
};

view.append(match.element);
match.part("side").append(byId("game-controls"));
match.part("again").onclick = startAsChosen;
onSubmit("new-game", startAsChosen);
onClick("game-back", () => takeBack(opened, isPlayersTurn()));
onClick("resign", () => opened.update({ resigned: true }));
onClick("save-game", () => download(`game ${dayOfGame()}.pgn`, gamePgn()));
onClick("find-brilliancies", () => review("Brilliancies", { weights: "brilliancy" }));
