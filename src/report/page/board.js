// Draws a board, of chess or of dark chess. Men that have moved glide to their new squares.

import { make, makeSvg } from "./dom.js";
import { FILES, RANKS, manName, manPicture, menOf } from "./men.js";

/** @import { Men } from "./men.js" */

/**
 * @typedef {object} BoardStyle What tells one game's board from another's.
 * @property {string} className
 * @property {string} ranks The names of the ranks, from the top.
 * @property {(man: string) => Element} picture
 * @property {(man: string) => string} nameOf
 */

/** @typedef {Record<string, (string | undefined)[]>} Marks The squares that have each class. */

/** @type {BoardStyle} */
const CHESS = { className: "chess", ranks: RANKS, picture: manPicture, nameOf: manName };
const GLIDE_MS = 200;
/** An arrow stops so far short of a square's centre, to leave room for its tip. */
const ARROW_GAP = 0.45;

export class Board {
  /** @type {Men} */
  men = new Map();
  isFlipped = false;
  /** The square on which a man was just dropped, who therefore need not glide there. */
  droppedOn = "";
  /** @type {Map<string, HTMLElement>} */
  squares = new Map();
  /** The classes that the last drawing gave to squares. @type {string[]} */
  #markNames = [];

  /**
   * @param {string} label What a screen reader calls it. A board without one is only a picture.
   * @param {BoardStyle} style
   */
  constructor(label = "", style = CHESS) {
    this.style = style;
    this.isInteractive = Boolean(label);
    this.element = make("div", { className: `board ${style.className}`, role: label ? "group" : "img" });
    this.element.ariaLabel = label;
    this.arrows = makeSvg("svg", { viewBox: "0 0 8 8", class: "arrows", "aria-hidden": "true" });
    for (const [row, rank] of [...style.ranks].entries()) {
      for (const [column, file] of [...FILES].entries()) this.#addSquare(file + rank, (row + column) % 2 === 1);
    }
    this.#layOut();
    if (this.isInteractive) this.#bindKeyboard();
  }

  /**
   * @param {string} name
   * @param {boolean} isDark
   */
  #addSquare(name, isDark) {
    const className = isDark ? "square dark" : "square";
    const square = this.isInteractive
      ? make("button", { className, type: "button", ariaLabel: name, tabIndex: this.squares.size ? -1 : 0 })
      : make("span", { className });
    square.dataset.square = name;
    this.squares.set(name, square);
  }

  /** The squares from the top left, as they are seen. */
  #ordered() {
    const squares = [...this.squares.values()];
    return this.isFlipped ? squares.reverse() : squares;
  }

  /** Puts the squares in order, with the coordinates on the left and at the bottom. */
  #layOut() {
    const squares = this.#ordered();
    for (const [index, square] of squares.entries()) {
      const [file, rank] = square.dataset.square ?? "";
      square.dataset.rank = index % FILES.length === 0 ? rank : "";
      square.dataset.file = index >= squares.length - FILES.length ? file : "";
    }
    this.element.replaceChildren(...squares, this.arrows);
  }

  /**
   * The column and the row in which a square is seen.
   * @param {string} name
   */
  #placeOf(name) {
    const column = FILES.indexOf(name[0]);
    const row = this.style.ranks.indexOf(name[1]);
    return this.isFlipped ? [FILES.length - 1 - column, this.style.ranks.length - 1 - row] : [column, row];
  }

  /** @param {boolean} isFlipped Whether the top rank is at the bottom. */
  orient(isFlipped) {
    if (isFlipped === this.isFlipped) return;
    this.isFlipped = isFlipped;
    this.#layOut();
  }

  /**
   * Draws a position.
   * @param {Men} men
   * @param {{ marks?: Marks, arrows?: string[], glides?: boolean }} extras
   */
  show(men, { marks = {}, arrows = [], glides = true } = {}) {
    const before = this.men;
    this.men = men;
    for (const name of new Set([...before.keys(), ...men.keys()])) {
      if (before.get(name) !== men.get(name)) this.drawSquare(name);
    }
    if (glides) this.#glideFrom(before);
    this.mark(Object.fromEntries(this.#markNames.map((name) => [name, []])));
    this.#markNames = Object.keys(marks);
    this.mark(marks);
    this.arrows.replaceChildren(...[...new Set(arrows)].map((arrow) => this.#arrow(arrow)));
    if (!this.isInteractive) {
      this.element.ariaLabel = [...men].map(([name, man]) => `${this.style.nameOf(man)} ${name}`).join(", ") || "Empty";
    }
  }

  /**
   * Draws the man on one square anew.
   * @param {string} name
   */
  drawSquare(name) {
    const square = this.squares.get(name);
    const man = this.men.get(name);
    if (!square) return;
    square.replaceChildren(man ? this.style.picture(man) : "");
    if (man) square.dataset.man = man;
    else delete square.dataset.man;
    if (this.isInteractive) square.ariaLabel = man ? `${name}, ${this.style.nameOf(man)}` : name;
  }

  /**
   * Gives each class to the squares in its list, and takes it from the others.
   * @param {Marks} marks
   */
  mark(marks) {
    for (const [className, marked] of Object.entries(marks)) {
      for (const [name, square] of this.squares) square.classList.toggle(className, marked.includes(name));
    }
  }

  /**
   * Lets each man who is new on his square come from the nearest square that a like man has left.
   * @param {Men} before
   */
  #glideFrom(before) {
    const left = [...before.keys()].filter((name) => before.get(name) !== this.men.get(name));
    const arrived = [...this.men.keys()].filter((name) => before.get(name) !== this.men.get(name));
    if (!arrived.length) return;
    const dropped = this.droppedOn;
    this.droppedOn = "";
    if (matchMedia("(prefers-reduced-motion)").matches) return;
    for (const name of arrived) {
      // A pawn that promotes is the only man who has left, but is not like the one who arrives.
      const isOnlyMove = arrived.length === 1 && left.length <= 2;
      const like = left.filter((from) => before.get(from) === this.men.get(name));
      const candidates = like.length || !isOnlyMove ? like : left.filter((from) => from !== name);
      const distance = (/** @type {string} */ from) => Math.hypot(...this.#offset(name, from));
      const [from] = candidates.sort((a, b) => distance(a) - distance(b));
      if (!from) continue;
      left.splice(left.indexOf(from), 1);
      if (name === dropped) continue;
      const [across, down] = this.#offset(name, from);
      const frames = { translate: [`${100 * across}% ${100 * down}%`, "0 0"], zIndex: [2, 2] };
      this.squares.get(name)?.firstElementChild?.animate(frames, { duration: GLIDE_MS, easing: "ease-out" });
    }
  }

  /**
   * How many columns and rows one square is from another, as they are seen.
   * @param {string} from
   * @param {string} to
   */
  #offset(from, to) {
    const [fromColumn, fromRow] = this.#placeOf(from);
    const [toColumn, toRow] = this.#placeOf(to);
    return [toColumn - fromColumn, toRow - fromRow];
  }

  /** @param {string} arrow Its two squares, as in "a1a6". */
  #arrow(arrow) {
    const from = arrow.slice(0, 2);
    const [column, row] = this.#placeOf(from);
    const [across, down] = this.#offset(from, arrow.slice(2, 4));
    const kept = 1 - ARROW_GAP / Math.max(1, Math.hypot(across, down));
    const d = `M${column + 0.5} ${row + 0.5}l${across * kept} ${down * kept}`;
    return makeSvg("path", { d, "marker-end": "url(#tip)" });
  }

  /**
   * The name of this board's square that holds an element, or "".
   * @param {?EventTarget} target
   */
  squareOf(target) {
    const isOwn = target instanceof HTMLElement && target.parentElement === this.element;
    return (isOwn && target.dataset.square) || "";
  }

  /** Makes the board one tab stop, within which the arrow keys go from square to square. */
  #bindKeyboard() {
    this.element.addEventListener("focusin", ({ target }) => {
      if (!this.squareOf(target)) return;
      for (const square of this.squares.values()) square.tabIndex = square === target ? 0 : -1;
    });
    this.element.addEventListener("keydown", (event) => {
      const direction = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
      const name = this.squareOf(event.target);
      if (!direction || !name || event.altKey || event.metaKey) return;
      event.preventDefault();
      const [column, row] = this.#placeOf(name);
      const nextColumn = column + direction[0];
      if (FILES[nextColumn]) this.#ordered()[(row + direction[1]) * FILES.length + nextColumn]?.focus();
    });
  }
}

/**
 * A diagram that cannot be played on.
 * @param {?string} fen
 * @param {boolean} isFlipped
 */
export function makeDiagram(fen, isFlipped = false) {
  const board = new Board();
  board.orient(isFlipped);
  board.show(menOf(fen ?? ""), { glides: false });
  return board.element;
}
