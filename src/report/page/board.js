// Draws a board.

import { make } from "./dom.js";

/** @import { Step } from "./model.js" */

/** @typedef {Map<string, string>} Men The letter of the man on each square. */

const ROLES = /** @type {Record<string, string>} */ ({
  p: "pawn",
  n: "knight",
  b: "bishop",
  r: "rook",
  q: "queen",
  k: "king",
});

/**
 * The men on the board after these steps from a FEN.
 * @param {string} fen
 * @param {Step[]} steps
 * @returns {Men}
 */
export function menAfter(fen, steps) {
  const cells = fen
    .split(" ")[0]
    .replaceAll("/", "")
    .replace(/\d/g, (gap) => ".".repeat(Number(gap)));
  const men = new Map([...cells].map((man, index) => [`${"abcdefgh"[index % 8]}${8 - (index >> 3)}`, man]));
  for (const edit of steps.flatMap((step) => step.edits.match(/.../g) ?? [])) men.set(edit.slice(0, 2), edit[2]);
  return men;
}

/**
 * Creates an SVG element.
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {Element[]} children
 */
function makeSvg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * Words such as "white knight", for a letter of FEN.
 * @param {string} man
 */
export function manName(man) {
  return `${man < "a" ? "white" : "black"} ${ROLES[man.toLowerCase()]}`;
}

/**
 * The picture of a man, for a letter of FEN.
 * @param {string} man
 */
export function manPicture(man) {
  return makeSvg(
    "svg",
    { viewBox: "0 0 45 45" },
    makeSvg("use", { href: `#${man < "a" ? "white" : "black"}-${man.toLowerCase()}` }),
  );
}

/**
 * The elements of the squares with these names, with any overlay removed. The squares stay from one drawing to
 * the next, and so do the focus and a finger's hold.
 * @param {HTMLElement} board
 * @param {string[]} names
 * @param {boolean} interactive
 */
function squaresOf(board, names, interactive) {
  const layout = `${names[0]} ${interactive}`;
  if (board.dataset.layout !== layout) {
    board.dataset.layout = layout;
    board.replaceChildren(
      ...names.map((name, index) => {
        const square = make(interactive ? "button" : "span", {
          className: (index + (index >> 3)) % 2 ? "square dark" : "square",
        });
        square.dataset.square = name;
        if (interactive) square.tabIndex = index === 0 ? 0 : -1;
        if (index % 8 === 0) square.dataset.rank = name[1];
        if (index >= names.length - 8) square.dataset.file = name[0];
        return square;
      }),
    );
  }
  board.querySelectorAll(":scope > :not(.square)").forEach((overlay) => overlay.remove());
  return /** @type {HTMLElement[]} */ ([...board.children]);
}

/**
 * Gives a square each class whose list names it, and takes the others away.
 * @param {HTMLElement} square
 * @param {Record<string, string[]>} classes
 */
function markSquare(square, classes) {
  for (const [mark, marked] of Object.entries(classes))
    square.classList.toggle(mark, marked.includes(square.dataset.square ?? ""));
}

/**
 * Draws the men, the marks and the arrows.
 * @param {HTMLElement} board
 * @param {boolean} flipped Whether Black is at the bottom.
 * @param {Men} men
 * @param {{ classes?: Record<string, string[]>, arrows?: string[], interactive?: boolean }} extras
 */
export function drawBoard(board, flipped, men, { classes = {}, arrows = [], interactive = false } = {}) {
  const names = [...men.keys()];
  if (flipped) names.reverse();
  squaresOf(board, names, interactive).forEach((square, index) => {
    const man = men.get(names[index]) ?? ".";
    markSquare(square, classes);
    if (square.dataset.man === man) return;
    if (interactive) square.ariaLabel = man === "." ? names[index] : `${names[index]}, ${manName(man)}`;
    square.dataset.man = man;
    square.replaceChildren(man === "." ? "" : manPicture(man));
  });
  const paths = [...new Set(arrows)].map((arrow) => {
    const [from, to] = [arrow.slice(0, 2), arrow.slice(2, 4)].map((name) => names.indexOf(name));
    const across = (to % 8) - (from % 8);
    const down = (to >> 3) - (from >> 3);
    // The arrow stops short of the centre, to leave room for its tip.
    const kept = 1 - 0.45 / Math.hypot(across, down);
    const d = `M${(from % 8) + 0.5} ${(from >> 3) + 0.5}l${across * kept} ${down * kept}`;
    return makeSvg("path", { d, stroke: "#1c7a4b", "stroke-width": ".11", opacity: ".8", "marker-end": "url(#tip)" });
  });
  board.append(makeSvg("svg", { viewBox: "0 0 8 8", class: "arrows" }, ...paths));
}

/**
 * The name of the square that an event hit, or "".
 * @param {?EventTarget} target
 */
export function squareAt(target) {
  return target instanceof HTMLElement ? (target.dataset.square ?? "") : "";
}

/**
 * A man is moved by two taps, by a drag, or by Enter on two squares. The board is one tab stop.
 * @param {HTMLElement} board
 * @param {(square: string) => void} touch
 * @param {(square: string) => void} drop Hears where a drag ended: "" is off the board.
 */
export function bindBoard(board, touch, drop = (square) => square && touch(square)) {
  let pressed = "";
  board.addEventListener("pointerdown", (event) => {
    pressed = event.button === 0 ? squareAt(event.target) : "";
    if (pressed) touch(pressed);
  });
  addEventListener("pointerup", (event) => {
    const under = document.elementFromPoint(event.clientX, event.clientY);
    const isPicked = board.querySelector(`.chosen[data-square="${pressed}"]`);
    if (isPicked && squareAt(under) !== pressed) drop(board.contains(under) ? squareAt(under) : "");
    pressed = "";
  });
  board.addEventListener(
    "click",
    (event) => event.detail === 0 && squareAt(event.target) && touch(squareAt(event.target)),
  );
  const squares = () =>
    [...board.querySelectorAll("button.square")].map((square) => /** @type {HTMLElement} */ (square));
  board.addEventListener(
    "focusin",
    ({ target }) => squareAt(target) && squares().forEach((square) => (square.tabIndex = square === target ? 0 : -1)),
  );
  board.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -8, ArrowDown: 8 }[event.key];
    const index = squares().findIndex((square) => square === event.target);
    if (!step || index < 0) return;
    event.preventDefault();
    if (Math.abs(step) === 8 || (index + step) >> 3 === index >> 3) squares()[index + step]?.focus();
  });
}

/**
 * Asks which of these promotions to play. Lays the choice over the board, until that is drawn again.
 * @param {HTMLElement} board
 * @param {string[]} moves
 * @param {(move: string) => void} play
 */
export function offerPromotions(board, moves, play) {
  const isWhite = moves[0][3] === "8";
  const buttons = moves.map((move) =>
    make(
      "button",
      {
        type: "button",
        ariaLabel: `Promote to ${ROLES[move[4]]}`,
        // Not a pointer's click: the tap that chose the square may end on this button.
        onpointerdown: () => play(move),
        onclick: (/** @type {MouseEvent} */ event) => event.detail === 0 && play(move),
      },
      manPicture(isWhite ? move[4].toUpperCase() : move[4]),
    ),
  );
  board.append(make("div", { className: "promotions" }, ...buttons));
  buttons[0].focus({ preventScroll: true });
}

/**
 * The classes that mark a chosen man and the squares that it can go to.
 * @param {string[]} legal
 * @param {string} chosen
 */
export function moveMarks(legal, chosen) {
  return {
    chosen: [chosen],
    target: legal.filter((move) => move.slice(0, 2) === chosen).map((move) => move.slice(2, 4)),
  };
}
