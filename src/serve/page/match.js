// What a game of chess and one of dark chess share: the board, the moves, the captured men, the
// ending, and the turns of asking krasa.

import { Column } from "../../report/page/column.js";
import { instantiate, make } from "../../report/page/dom.js";
import { MoveInput } from "../../report/page/move-input.js";
import { Stepper } from "../../report/page/stepper.js";
import { changeWithUndo, createItem, linkToItem } from "./items.js";
import { causeOf, tell } from "./messages.js";
import { saveItems } from "./store.js";

/** @import { Board } from "../../report/page/board.js" */
/** @import { Men } from "../../report/page/men.js" */
/** @import { Rules } from "../../report/page/move-input.js" */

/**
 * @typedef {object} Ply A position of the game, with the move that led to it.
 * @property {Men} men
 * @property {string} move Its two squares, or "" at the start.
 * @property {string} name
 * @property {string} [check] The square of a king in check.
 * @property {string} [captured] The man that the move took.
 */

/** @typedef {import("./items.js").OpenItem<"game"> | import("./items.js").OpenItem<"banqi">} OpenGame */
/** @typedef {{ result: string, headline: string, reason: string }} Ending */

/** @type {Rules} */
const NO_MOVES = { canPick: () => false, canMove: () => false, move() {} };
/** After a move in another tab, that tab has so long to get krasa's reply before this one asks too. */
export const OTHER_TAB_MS = 4000;

/**
 * Waits, unless the wait is cancelled.
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}

/**
 * Starts a game on these terms. One that has moves stays in the library.
 * @param {OpenGame} opened
 * @param {object} terms
 * @param {boolean} isOver Whether the open game has ended.
 */
export function startGame(opened, terms, isOver) {
  const earlier = opened.item;
  if (!earlier.moves.length) return opened.update({ ...terms, resigned: false });
  const game = createItem(opened.kind, terms);
  const goBack = { label: "Go back to it", run: () => (location.hash = linkToItem(earlier)) };
  saveItems([game]);
  location.hash = linkToItem(game);
  if (!isOver) tell("The unfinished game is in your library.", goBack);
}

/**
 * Takes back a resignation, or else the player's last move with any reply to it.
 * @param {OpenGame} opened
 * @param {boolean} isPlayersTurn
 */
export function takeBack(opened, isPlayersTurn) {
  const { moves, resigned } = opened.item;
  if (resigned) opened.update({ resigned: false });
  else changeWithUndo([opened.item], { moves: moves.slice(0, isPlayersTurn ? -2 : -1) }, "Your move is taken back.");
}

export class Match {
  /** @type {Ply[]} */
  plies = [];
  /** The index of the one that is on the board. */
  shown = 0;
  /** Whether the player makes the first move. */
  isPlayerFirst = true;
  #request = new AbortController();
  #column = new Column(() => {});

  /**
   * @param {Board} board
   * @param {() => ?Rules} rules What the player may do in the last position, or null if it is not his turn.
   * @param {() => void} retry
   */
  constructor(board, rules, retry) {
    const { element, part } = instantiate("match-template");
    this.element = element;
    this.part = part;
    this.board = board;
    this.input = new MoveInput(board, () => (this.shown === this.plies.length - 1 && rules()) || NO_MOVES);
    this.stepper = new Stepper(board, {
      step: (plies) => this.goTo(this.shown + plies),
      redraw: () => this.goTo(this.shown),
    });
    part("pinned").prepend(this.stepper.element);
    part("retry").onclick = retry;
  }

  /** Ends the request that is under way. */
  cancel() {
    this.#request.abort();
    this.#request = new AbortController();
  }

  /**
   * Runs the requests of one turn, in the place of any that are under way. After a failure, they can be tried again.
   * @param {(signal: AbortSignal) => Promise<void>} requests
   */
  async ask(requests) {
    this.cancel();
    this.part("failure").hidden = true;
    try {
      await requests(this.#request.signal);
    } catch (error) {
      if (!causeOf(error)) return;
      this.part("status").textContent = "The game is interrupted";
      this.part("cause").textContent = causeOf(error);
      this.part("failure").hidden = false;
    }
  }

  /**
   * Shows a game at its last position.
   * @param {Ply[]} plies
   * @param {string} status
   * @param {?Ending} ending
   */
  show(plies, status, ending) {
    const wasOver = !this.part("ending").hidden;
    this.plies = plies;
    this.part("status").textContent = ending?.headline ?? status;
    this.part("ending").hidden = !ending;
    this.part("result").textContent = ending?.result ?? "";
    this.part("reason").textContent = ending?.reason ?? "";
    if (!ending || !wasOver) this.board.element.querySelector(".curtain")?.remove();
    if (ending && !wasOver)
      this.board.element.append(make("div", { className: "curtain", ariaHidden: "true" }, ending.headline));
    this.#drawMoves();
    this.goTo(plies.length - 1);
  }

  #drawMoves() {
    this.#column = new Column(([ply]) => this.goTo(ply));
    const rows = [];
    for (let ply = 1; ply < this.plies.length; ply += 2) {
      const played = [ply, ply + 1].filter((index) => this.plies[index]);
      const spans = played.map((index) => /** @type {[string, number[]]} */ ([this.plies[index].name, [index]]));
      const row = this.#column.render({ indent: 0, faint: false, spans });
      row.prepend(make("span", { className: "faint" }, `${(ply + 1) / 2}`));
      rows.push(row);
    }
    this.part("moves").replaceChildren(...rows);
    this.part("moves").hidden = !rows.length;
  }

  /** @param {number} index */
  goTo(index) {
    this.shown = Math.max(0, Math.min(index, this.plies.length - 1));
    if (!this.plies.length) return;
    const { men, move, check } = this.plies[this.shown];
    this.input.select("");
    this.board.show(men, { marks: { moved: [move.slice(0, 2), move.slice(2, 4)], check: [check] } });
    this.stepper.allow(this.shown > 0, this.shown < this.plies.length - 1);
    this.#drawCaptured();
    // Only the list scrolls, so that the page stays where the player has it.
    const list = this.part("moves");
    const name = this.#column.mark(this.shown);
    list.scrollTop = name ? name.offsetTop - list.clientHeight / 2 : 0;
  }

  #drawCaptured() {
    for (const isPlayers of [true, false]) {
      const own = this.plies.filter(
        (_, ply) => ply <= this.shown && (ply % 2 === 1) === (this.isPlayerFirst === isPlayers),
      );
      const men = own.flatMap(({ captured }) => captured ?? []).sort();
      const { picture, nameOf } = this.board.style;
      const pictures = men.map((man) => make("span", { role: "img", ariaLabel: nameOf(man) }, picture(man)));
      const taker = make("span", { className: "faint" }, isPlayers ? "You took" : "krasa took");
      this.part(isPlayers ? "own-captures" : "other-captures").replaceChildren(men.length ? taker : "", ...pictures);
    }
  }

  /**
   * Shows the player's move at once, before krasa has said what follows from it.
   * @param {string} move
   */
  anticipate(move) {
    const men = new Map(this.board.men);
    const from = move.slice(0, 2);
    const to = move.slice(2, 4);
    const man = men.get(from) ?? "";
    men.delete(from);
    this.board.show(men.set(to, man), { marks: { moved: [from, to] } });
  }
}
