// Small diagrams that the user can pick from.

import { drawBoard, menAfter } from "../../report/page/board.js";
import { make } from "../../report/page/dom.js";

/**
 * A diagram that cannot be played on.
 * @param {string} fen
 * @param {boolean} flipped
 */
export function makeSmallBoard(fen, flipped = false) {
  const board = make("div", { className: "board" });
  drawBoard(board, flipped, menAfter(fen, []));
  return board;
}

/**
 * A list item with a diagram and words, which is one button.
 * @param {string} fen
 * @param {() => void} onclick
 * @param {(Node | string)[]} words
 */
export function makeOffer(fen, onclick, ...words) {
  return make("li", {}, make("button", { type: "button", onclick }, makeSmallBoard(fen), make("span", {}, ...words)));
}
