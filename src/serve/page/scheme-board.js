// The board on which a scheme's men are set up, and its lines are played.

import { Board } from "../../report/page/board.js";
import { byId } from "../../report/page/dom.js";
import { boardText, menOf } from "../../report/page/men.js";
import { MoveInput, askPromotion } from "../../report/page/move-input.js";
import { BOARD_LABEL, Palette } from "./palette.js";
import { canReach, lineText, menAfter } from "./scheme-play.js";

/** @import { Rules } from "../../report/page/move-input.js" */
/** @import { Move } from "./scheme-play.js" */

export class SchemeBoard {
  /** The men of the scheme. */
  men = menOf("");
  stipulation = "";
  isPlaying = false;
  /** The line that is being played. @type {Move[]} */
  moves = [];
  board = new Board(BOARD_LABEL);
  tryBox = /** @type {HTMLInputElement} */ (byId("line-is-try"));

  /**
   * @param {(board: string) => void} onMen Hears of new men, as the first field of a FEN.
   * @param {(line: string) => void} onLine Hears of a line that is to be added.
   */
  constructor(onMen, onLine) {
    this.palette = new Palette(
      () => this.men,
      (men) => onMen(boardText(men)),
    );
    this.input = new MoveInput(this.board, () => (this.isPlaying ? this.#playingRules() : this.palette.rules));
    this.palette.attach(
      this.board,
      () => !this.isPlaying,
      () => this.input.select(""),
    );
    this.board.element.classList.add("large");
    byId("scheme-stage").append(this.board.element);
    byId("scheme-modes").after(this.palette.element);
    byId("place-men").onclick = () => this.#setMode(false);
    byId("play-line").onclick = () => this.#setMode(true);
    byId("line-back").onclick = () => this.#setMoves(this.moves.slice(0, -1));
    this.onLine = onLine;
    byId("add-line").onclick = () => this.addLine();
    this.tryBox.onchange = () => this.#draw();
  }

  /**
   * @param {string} board
   * @param {string} stipulation
   */
  show(board, stipulation) {
    if (board !== boardText(this.men)) this.moves = [];
    this.men = menOf(board);
    this.stipulation = stipulation;
    this.#draw();
  }

  /** Adds the line that has been played to the scheme. */
  addLine() {
    if (!this.moves.length) return;
    const line = this.#text();
    // The next variation is likely to follow the same key.
    const hasKey = line.startsWith("1.") && !line.startsWith("1...") && !/^(ser|h)/i.test(this.stipulation);
    this.#setMoves(this.moves.slice(0, hasKey ? 1 : 0));
    this.onLine(line);
  }

  #text() {
    return lineText(this.men, this.moves, this.stipulation, this.tryBox.checked);
  }

  /** @param {boolean} isPlaying */
  #setMode(isPlaying) {
    this.isPlaying = isPlaying;
    this.palette.choose("");
    this.#setMoves([]);
  }

  /** @param {Move[]} moves */
  #setMoves(moves) {
    this.moves = moves;
    this.input.select("");
    this.#draw();
  }

  /** @returns {Rules} */
  #playingRules() {
    const { men } = this.board;
    return {
      canPick: (square) => men.has(square),
      canMove: (from, to) => canReach(men, from, to),
      move: (from, to) => {
        const play = (/** @type {string} */ promotion) => this.#setMoves([...this.moves, { from, to, promotion }]);
        if (/p/i.test(men.get(from) ?? "") && /[18]/.test(to[1])) askPromotion(this.board, from, to, play);
        else play("");
      },
    };
  }

  #draw() {
    const { isPlaying, moves } = this;
    const last = moves.at(-1);
    this.board.show(moves.reduce(menAfter, this.men), { marks: { moved: [last?.from, last?.to] } });
    byId("place-men").ariaPressed = `${!isPlaying}`;
    byId("play-line").ariaPressed = `${isPlaying}`;
    this.palette.element.hidden = isPlaying;
    byId("line-tools").hidden = !isPlaying;
    byId("line-text").textContent =
      this.#text() || "Play the key, a defence and its answer. Two moves in a row are a threat.";
  }
}
