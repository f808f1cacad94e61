// Small diagrams with a few words, from which the user can pick.

import { makeDiagram } from "../../report/page/board.js";
import { make, makeButton } from "../../report/page/dom.js";
import { attempt } from "./messages.js";

/**
 * A list item with a diagram and some lines of words. It is one link, or one button.
 * @param {?string} fen Null leaves the diagram out.
 * @param {string | (() => unknown)} target An address, or what a click does.
 * @param {(Node | string)[]} lines Empty ones are left out.
 * @param {boolean} isFlipped
 */
export function makeOffer(fen, target, lines, isFlipped = false) {
  const words = make("span", {}, ...lines.filter(Boolean).map((line) => make("span", {}, line)));
  const offer = typeof target === "string" ? make("a", { href: target }) : makeButton("", () => attempt(target));
  offer.className = "card";
  offer.append(fen === null ? "" : makeDiagram(fen, isFlipped), words);
  return make("li", {}, offer);
}

/** @param {string} text */
export function strong(text) {
  return make("b", {}, text);
}

/** @param {string} text */
export function faint(text) {
  return text && make("span", { className: "faint" }, text);
}

/**
 * Such as "1 Jan 2027, 18:05".
 * @param {number} time
 */
export function dateText(time) {
  return new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}
