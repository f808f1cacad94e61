// The solution as a problem column prints it. Each move in it can be clicked.

import { make, makeButton } from "./dom.js";

/** @import { Line, Span } from "./model.js" */

/** Four spaces of the text report are one em on the page. */
const SPACES_PER_EM = 4;

/**
 * A paragraph for a line.
 * @param {Line} line
 * @param {(span: Span) => Node | string} render
 */
function paragraphOf({ indent, faint, spans }, render) {
  const paragraph = make("p", { className: faint ? "line faint" : "line" }, ...spans.map(render));
  paragraph.style.marginLeft = `${indent / SPACES_PER_EM}em`;
  return paragraph;
}

/** @param {Span} span */
function textOfSpan(span) {
  return typeof span === "string" ? span : span[0];
}

/**
 * A line that is only to be read.
 * @param {Line} line
 */
export function plainLine(line) {
  return paragraphOf(line, textOfSpan);
}

/** The printed moves of one entry, of which one is marked as being on the board. */
export class Column {
  /** The buttons that name each step. @type {Map<number, HTMLElement[]>} */
  #buttons = new Map();
  /** @type {HTMLElement[]} */
  #marked = [];

  /** @param {(steps: number[]) => void} onChoose Hears of the steps that a clicked name stands for. */
  constructor(onChoose) {
    this.onChoose = onChoose;
  }

  /** @param {Line} line */
  render(line) {
    return paragraphOf(line, (span) => (typeof span === "string" ? span : this.#button(...span)));
  }

  /**
   * Only the first move is a tab stop. The arrow keys reach the others.
   * @param {string} name
   * @param {number[]} steps
   */
  #button(name, steps) {
    const tabIndex = this.#buttons.size ? -1 : 0;
    const button = makeButton(name, () => this.onChoose(steps), { className: "move", tabIndex });
    for (const step of steps) this.#buttons.set(step, [...(this.#buttons.get(step) ?? []), button]);
    return button;
  }

  /**
   * Marks the names of a step, and returns the first.
   * @param {?number} step
   */
  mark(step) {
    for (const button of this.#marked) button.ariaCurrent = null;
    this.#marked = this.#buttons.get(step ?? -1) ?? [];
    for (const button of this.#marked) button.ariaCurrent = "step";
    return this.#marked.at(0);
  }
}
