// Takes moves on a board: by a drag, by two clicks or taps, or by Enter on two squares.

import { make, makeButton } from "./dom.js";
import { followPointer } from "./dragging.js";
import { isWhite, manPicture, roleName } from "./men.js";
import { movesBetween } from "./moves.js";

/** @import { Board } from "./board.js" */

/**
 * @typedef {object} Rules What may be done on a board. As a destination, "" is off the board.
 * @property {(square: string) => boolean} canPick
 * @property {(from: string, to: string) => boolean} canMove
 * @property {(from: string, to: string) => void} move
 * @property {boolean} [hidesTargets] Whether a man may go anywhere, so that no square is marked.
 * @property {(square: string, selected: string) => boolean} [tap] Returns whether it has its own use for a click.
 * @property {(from: string, to: string) => void} [refuse] Hears of a move that is not allowed.
 */

export class MoveInput {
  /** The square of the man that has been picked up. */
  selected = "";
  /** Whether the press under way has picked up that man, so that its click must not put him down. */
  #isFreshlyPicked = false;

  /**
   * @param {Board} board
   * @param {() => Rules} rules
   */
  constructor(board, rules) {
    this.board = board;
    this.rules = rules;
    const { element } = board;
    element.addEventListener("pointerdown", (event) => this.#press(event));
    element.addEventListener("click", (event) => this.#click(board.squareOf(event.target)));
    element.addEventListener("keydown", ({ key }) => {
      this.#isFreshlyPicked = false;
      if (key === "Escape") this.select("");
    });
    // A square that took the focus from the mouse would keep the arrow keys from stepping.
    element.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (board.squareOf(event.target) && document.activeElement instanceof HTMLElement) document.activeElement.blur();
    });
  }

  /**
   * Picks up the man on a square and marks where he may go. With "", puts him down.
   * @param {string} square
   */
  select(square) {
    const rules = this.rules();
    const hasTargets = square && !rules.hidesTargets;
    const targets = hasTargets ? [...this.board.squares.keys()].filter((to) => rules.canMove(square, to)) : [];
    this.selected = square;
    this.board.mark({ chosen: [square], target: targets });
    this.board.element.querySelector(".promotions")?.remove();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const { board } = this;
    const from = board.squareOf(event.target);
    const man = board.men.get(from);
    this.#isFreshlyPicked = false;
    if (event.button !== 0 || !man || !this.rules().canPick(from)) return;
    if (!this.selected) {
      this.select(from);
      this.#isFreshlyPicked = true;
    }
    followPointer(event, {
      picture: board.style.picture(man),
      size: board.squares.get(from)?.offsetWidth ?? 0,
      onMove: (under) => {
        if (this.selected !== from) this.select(from);
        this.#isFreshlyPicked = true;
        board.mark({ lifted: [from], hovered: [board.squareOf(under)] });
      },
      onEnd: () => board.mark({ lifted: [], hovered: [] }),
      onDrop: (under) => this.#drop(from, board.squareOf(under)),
    });
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  #drop(from, to) {
    if (to === from) return;
    const rules = this.rules();
    this.select("");
    if (rules.canMove(from, to)) {
      this.board.droppedOn = to;
      rules.move(from, to);
    } else if (to) {
      rules.refuse?.(from, to);
    }
  }

  /** @param {string} square */
  #click(square) {
    if (!square) return;
    const rules = this.rules();
    const from = this.#isFreshlyPicked ? "" : this.selected;
    this.#isFreshlyPicked = false;
    this.select("");
    if (from && from !== square && rules.canMove(from, square)) rules.move(from, square);
    else if (rules.tap?.(square, from) || from === square) return;
    else if (rules.canPick(square)) this.select(square);
    else if (from) rules.refuse?.(from, square);
  }
}

/**
 * The rules of a board on which just some moves of chess may be played.
 * @param {Board} board
 * @param {string[]} moves In UCI notation.
 * @param {(move: string) => void} play
 * @returns {Rules}
 */
export function chessRules(board, moves, play) {
  return {
    canPick: (square) => moves.some((move) => move.startsWith(square)),
    canMove: (from, to) => movesBetween(from, to, moves, board.men).length > 0,
    move(from, to) {
      const meant = movesBetween(from, to, moves, board.men);
      if (meant.length === 1) play(meant[0]);
      else askPromotion(board, from, to, (role) => meant.includes(from + to + role) && play(from + to + role));
    },
  };
}

/**
 * Lays the choice of a promotion over the board. Escape, or a click beside the choice, cancels it.
 * @param {Board} board
 * @param {string} from
 * @param {string} to
 * @param {(role: string) => unknown} choose
 */
export function askPromotion(board, from, to, choose) {
  const hadFocus = board.element.contains(document.activeElement);
  const isWhitePawn = isWhite(board.men.get(from) ?? "");
  const overlay = make("div", { className: "promotions" });
  const close = (/** @type {string} */ square) => {
    overlay.remove();
    if (hadFocus) board.squares.get(square)?.focus();
  };
  const buttons = [..."qrbn"].map((role) => {
    const promote = () => {
      close(to);
      choose(role);
    };
    const picture = manPicture(isWhitePawn ? role.toUpperCase() : role);
    return makeButton(picture, promote, { ariaLabel: `Promote to ${roleName(role)}` });
  });
  overlay.append(...buttons);
  overlay.onclick = ({ target }) => target === overlay && close(from);
  overlay.onkeydown = ({ key }) => void (key === "Escape" && close(from));
  board.element.append(overlay);
  buttons[0].focus({ preventScroll: true });
}
