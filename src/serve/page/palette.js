// Sets men up on a board: from a palette, by dragging, or by typing their letters.

import { isTyping, make, makeButton } from "../../report/page/dom.js";
import { followPointer } from "../../report/page/dragging.js";
import { manName, manPicture } from "../../report/page/men.js";

/** @import { Board } from "../../report/page/board.js" */
/** @import { Men } from "../../report/page/men.js" */
/** @import { Rules } from "../../report/page/move-input.js" */

export const BOARD_LABEL = "The position. Type a man's letter on a square, a capital for White, or Delete.";
const ERASER = "eraser";
const TOOLS_BY_KEY = /** @type {Record<string, string>} */ ({ Delete: ERASER, Backspace: ERASER, S: "N", s: "n" });

export class Palette {
  /** What a click places: a man's letter, the eraser, or "" to move men. */
  tool = "";
  element = make("div", { className: "palette unprinted", role: "group", ariaLabel: "Men to place" });

  /**
   * @param {() => Men} men Gives the men as they stand.
   * @param {(men: Men) => void} setMen
   */
  constructor(men, setMen) {
    this.men = men;
    this.setMen = setMen;
    /** A man may be put anywhere, and off the board. A drag moves him even while a tool is chosen. @type {Rules} */
    this.rules = {
      hidesTargets: true,
      canPick: (square) => men().has(square),
      canMove: () => true,
      move: (from, to) => this.#move(from, to),
      tap: (square) => {
        if (this.tool) this.#place(square, men().get(square) === this.tool ? ERASER : this.tool);
        return Boolean(this.tool);
      },
    };
  }

  /**
   * Joins the palette to its board.
   * @param {Board} board
   * @param {() => boolean} isActive Whether the board shows the men that are being set up.
   * @param {() => void} onTool Is called when a tool is chosen or put away.
   */
  attach(board, isActive, onTool) {
    this.element.append(...[..."KQRBNPkqrbnp", ERASER].map((tool) => this.#button(tool, board, onTool)));
    // A long touch opens the menu too, and must not take a man off.
    board.element.addEventListener("contextmenu", (event) => {
      const square = board.squareOf(event.target);
      event.preventDefault();
      if (square && isActive() && event.button === 2) this.#place(square, ERASER);
    });
    board.element.addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
      const tool = TOOLS_BY_KEY[key] ?? (/^[kqrbnp]$/i.test(key) ? key : "");
      const square = board.squareOf(target);
      if (tool && square && isActive() && !ctrlKey && !metaKey && !altKey) this.#place(square, tool);
    });
    addEventListener("keydown", (event) => event.key === "Escape" && !isTyping(event) && this.choose(""));
  }

  /**
   * @param {string} tool
   * @param {Board} board
   * @param {() => void} onTool
   */
  #button(tool, board, onTool) {
    const picture = () => (tool === ERASER ? make("span", {}, "✕") : manPicture(tool));
    let wasDragged = false;
    const toggle = () => {
      if (!wasDragged) this.choose(this.tool === tool ? "" : tool);
      wasDragged = false;
      onTool();
    };
    const button = makeButton(picture(), toggle, { value: tool, ariaPressed: "false" });
    button.ariaLabel = tool === ERASER ? "Eraser" : manName(tool);
    button.onpointerdown = (event) => {
      wasDragged = false;
      followPointer(event, {
        picture: picture(),
        size: board.element.offsetWidth / 8,
        onMove: (under) => board.mark({ chosen: [board.squareOf(under)] }),
        onEnd: () => board.mark({ chosen: [] }),
        onDrop: (under) => {
          wasDragged = Boolean(board.squareOf(under));
          if (wasDragged) this.#place(board.squareOf(under), tool);
        },
      });
    };
    button.onkeydown = () => void (wasDragged = false);
    return button;
  }

  /** @param {string} tool */
  choose(tool) {
    this.tool = tool;
    for (const button of this.element.querySelectorAll("button")) button.ariaPressed = `${button.value === tool}`;
  }

  /**
   * Uses a tool on a square. A side has one king, so a second takes the first off.
   * @param {string} square
   * @param {string} tool
   */
  #place(square, tool) {
    const isOldKing = (/** @type {string} */ man) => man === tool && /k/i.test(man);
    const men = new Map([...this.men()].filter(([other, man]) => other !== square && !isOldKing(man)));
    this.setMen(tool === ERASER ? men : men.set(square, tool));
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  #move(from, to) {
    const men = new Map(this.men());
    const man = men.get(from);
    men.delete(from);
    this.setMen(to && man ? men.set(to, man) : men);
  }
}
