// A board with the buttons that step through play and flip it. The arrow keys step too.

import { instantiate, isTyping } from "./dom.js";

/** @import { Board } from "./board.js" */

/**
 * @typedef {object} StepHandlers
 * @property {(plies: number) => void} step Goes on by so many plies, or back. To either end, that is infinite.
 * @property {() => void} redraw Is called after a flip.
 * @property {(direction: number) => boolean} [switchVariation] Returns whether it has a use for the key.
 */

const PLIES_BY_BUTTON = { first: -Infinity, back: -1, forward: 1, last: Infinity };
const PLIES_BY_KEY = /** @type {Record<string, number>} */ ({
  Home: -Infinity,
  ArrowLeft: -1,
  ArrowRight: 1,
  End: Infinity,
});

/** @type {Stepper[]} The one that was last used comes first. */
const steppers = [];

export class Stepper {
  /**
   * @param {Board} board
   * @param {StepHandlers} handlers
   */
  constructor(board, handlers) {
    const { element, part } = instantiate("stepper-template");
    this.element = element;
    this.part = part;
    this.handlers = handlers;
    board.element.classList.add("large");
    element.prepend(board.element);
    for (const [name, plies] of Object.entries(PLIES_BY_BUTTON)) {
      part(name).onclick = () => {
        this.takeKeyboard();
        handlers.step(plies);
      };
    }
    part("flip").onclick = () => {
      board.orient(!board.isFlipped);
      handlers.redraw();
    };
    steppers.push(this);
  }

  /** Makes the arrow keys work this board, where several are in view. */
  takeKeyboard() {
    steppers.unshift(...steppers.splice(steppers.indexOf(this), 1));
  }

  /**
   * Greys the buttons that lead nowhere. They stay enabled, so that none loses the focus.
   * @param {boolean} canGoBack
   * @param {boolean} canGoOn
   */
  allow(canGoBack, canGoOn) {
    for (const [name, plies] of Object.entries(PLIES_BY_BUTTON)) {
      this.part(name).ariaDisabled = `${!(plies < 0 ? canGoBack : canGoOn)}`;
    }
  }
}

addEventListener("keydown", (event) => {
  const isTaken = event.target instanceof Element && event.target.closest(".scroll, dialog");
  if (event.defaultPrevented || isTyping(event) || isTaken || event.altKey || event.metaKey || event.ctrlKey) return;
  const handlers = steppers.find(({ element }) => element.checkVisibility())?.handlers;
  const direction = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (handlers && Object.hasOwn(PLIES_BY_KEY, event.key)) {
    event.preventDefault();
    handlers.step(PLIES_BY_KEY[event.key]);
  } else if (direction && handlers?.switchVariation?.(direction)) {
    event.preventDefault();
  }
});
