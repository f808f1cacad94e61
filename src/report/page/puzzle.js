// A position to solve. Nothing of its solution is in the document until it is asked for.

import { Board } from "./board.js";
import { instantiate } from "./dom.js";
import { isSolvable, partsOf } from "./model.js";
import { MoveInput, chessRules } from "./move-input.js";
import { matchingMoves, sanOf } from "./moves.js";
import { DIAGRAM, PlayTree } from "./play-tree.js";
import { puzzleTask } from "./words.js";

/** @import { Entry } from "./model.js" */

/** The defence comes after so long, so that the solver sees his own move first. */
const DEFENCE_DELAY_MS = 450;

export class Puzzle {
  /** The parts that can be solved. @type {PlayTree[]} */
  trees = [];
  /** @type {?PlayTree} */
  tree = null;
  step = DIAGRAM;
  /** The start of a right move: nothing, its first square or both. */
  hint = "";
  /** Whether a hint has been given for this entry. */
  wasHelped = false;
  #pendingDefence = 0;

  /** @param {(wasHelped: boolean) => void} onSolved Hears when the last part has been solved. */
  constructor(onSolved) {
    const { element, part } = instantiate("puzzle-template");
    this.element = element;
    this.part = part;
    this.onSolved = onSolved;
    this.board = new Board("The position to solve");
    this.board.element.classList.add("large");
    this.input = new MoveInput(this.board, () => chessRules(this.board, this.legal, (move) => this.#play(move)));
    part("stage").prepend(this.board.element);
    part("flip").onclick = () => {
      this.board.orient(!this.board.isFlipped);
      this.#drawBoard();
    };
    part("hint").onclick = () => this.#giveHint();
    part("take-back").onclick = () => this.#takeBack();
    part("restart").onclick = () => this.#start(this.tree);
    part("next-part").onclick = () => this.#start(this.#nextPart);
    part("typed").onsubmit = (event) => {
      const field = /** @type {HTMLInputElement} */ (part("typed-move"));
      event.preventDefault();
      if (field.value.trim()) this.#playTyped(field.value.trim());
      field.value = "";
    };
  }

  get legal() {
    return this.tree?.steps[this.step]?.legal?.split(" ") ?? [];
  }

  get #nextPart() {
    return (this.tree && this.trees[this.trees.indexOf(this.tree) + 1]) ?? null;
  }

  /**
   * The right moves after a step, or the defence that the solver meets there.
   * @param {number} step
   */
  #rightAfter(step) {
    const { tree } = this;
    return tree ? tree.children[step].filter((next) => tree.steps[next].right) : [];
  }

  /** @param {Entry} entry */
  show(entry) {
    const solvable = partsOf(entry).filter(isSolvable);
    this.trees = (solvable.length ? solvable : [entry]).map((part) => new PlayTree(part));
    this.wasHelped = false;
    this.part("controls").hidden = !solvable.length;
    this.board.orient(entry.flipped);
    this.#start(this.trees[0]);
  }

  /** @param {?PlayTree} tree */
  #start(tree) {
    if (!tree) return;
    const { twin, helped } = tree.entry;
    this.tree = tree;
    this.part("task").textContent = [twin, puzzleTask(tree.entry)].filter(Boolean).join(": ");
    const invitation = helped ? "You move for both sides." : "Your move.";
    this.#goTo(DIAGRAM, isSolvable(tree.entry) ? invitation : "This position cannot be solved on the page.", false);
  }

  /**
   * @param {number} step
   * @param {string} status
   */
  #goTo(step, status, glides = true) {
    clearTimeout(this.#pendingDefence);
    this.step = step;
    this.hint = "";
    this.input.select("");
    this.part("next-part").hidden = true;
    this.#say(status);
    this.#drawBoard(glides);
  }

  /**
   * @param {string} status
   * @param {"" | "good" | "wrong"} tone
   */
  #say(status, tone = "") {
    this.part("status").textContent = status;
    this.part("status").className = `status ${tone}`;
  }

  #drawBoard(glides = true) {
    const { tree, step, hint } = this;
    if (!tree) return;
    const marks = { ...tree.marksAt(step), marked: [hint.slice(0, 2)] };
    this.board.show(tree.menAt(step), { marks, arrows: hint.length > 2 ? [hint] : [], glides });
  }

  /** @param {string} text A move as a person writes it. */
  #playTyped(text) {
    const { legal } = this;
    if (!legal.length) return;
    const meant = matchingMoves(text, legal, this.board.men);
    const names = meant?.map((move) => sanOf(move, legal, this.board.men));
    if (!meant || !names) this.#say(`“${text}” is not a move. Write one like Nf3 or g1f3.`);
    else if (meant.length === 0) this.#say(`${text} is not a legal move. Try again.`, "wrong");
    else if (meant.length > 1) this.#say(`${text} could be ${names.join(" or ")}. Which one?`);
    else this.#play(meant[0]);
  }

  /**
   * Plays a legal move and the defence if it is right, and otherwise says why not.
   * @param {string} move
   */
  #play(move) {
    const { tree } = this;
    if (!tree) return;
    const step = this.#rightAfter(this.step).find((next) => tree.steps[next].uci === move);
    if (step === undefined) return this.#reject(tree, move);
    const praise = `${tree.steps[step].san} is right.`;
    const defence = tree.entry.helped ? undefined : this.#rightAfter(step).at(0);
    if (defence === undefined) return this.#arrive(tree, step, praise);
    this.#goTo(step, praise);
    const answered = `${praise} The reply is ${tree.steps[defence].san}.`;
    this.#pendingDefence = setTimeout(() => this.#arrive(tree, defence, answered), DEFENCE_DELAY_MS);
  }

  /**
   * Says that a move is wrong, but only if the solver has proved that, and adds what the page knows of it.
   * @param {PlayTree} tree
   * @param {string} move
   */
  #reject(tree, move) {
    const { exhaustive, mate } = tree.entry;
    const san = sanOf(move, this.legal, this.board.men);
    const known = tree.children[this.step].map((step) => tree.steps[step]).find(({ uci }) => uci === move);
    const remark = known?.ends && !known.check ? "It is stalemate." : known?.remark;
    this.board.droppedOn = "";
    if (!exhaustive) {
      const knowledge = remark ? `. The solution's note on it is “${remark}”` : ", and has not been tested.";
      return this.#say(`${san} is not the move of the main line${knowledge} Try another.`);
    }
    const movesLeft = (mate ?? 0) - tree.pathTo(this.step).length / 2;
    const noMate = movesLeft > 1 ? `does not force mate in ${movesLeft}` : "is not mate";
    const sentences = [`Wrong: ${san} ${mate ? noMate : "does not solve it"}.`, remark, "Try again."];
    this.#say(sentences.filter(Boolean).join(" "), "wrong");
  }

  /**
   * Goes to a step after which the solver is to move again, or has finished.
   * @param {PlayTree} tree
   * @param {number} step
   * @param {string} story What has just been played.
   */
  #arrive(tree, step, story) {
    const { legal, ends, check } = tree.steps[step];
    if (legal) return this.#goTo(step, `${story} ${tree.entry.helped ? "Go on." : "Your move."}`);
    if (!ends && tree.entry.exhaustive) {
      return this.#goTo(step, `${story} What follows did not fit on this page. Take it back for another way.`);
    }
    const ending = ends ? `${check ? "Checkmate" : "Stalemate"}. ` : "";
    this.#goTo(step, "");
    this.#say(`${story} ${ending}${this.#nextPart ? "This part is solved." : "Solved!"}`, "good");
    this.part("next-part").hidden = !this.#nextPart;
    if (this.#nextPart) this.part("next-part").focus({ preventScroll: true });
    else this.onSolved(this.wasHelped);
  }

  /** Marks the man to move, and the second time the whole move. */
  #giveHint() {
    const [step] = this.#rightAfter(this.step);
    if (!this.tree || !this.legal.length) return;
    const { uci, san } = this.tree.steps[step];
    this.wasHelped = true;
    this.hint = uci.slice(0, this.hint ? 4 : 2);
    this.#say(this.hint.length > 2 ? `Hint: play ${san}.` : `Hint: move the man on ${this.hint}.`);
    this.#drawBoard();
  }

  /** Goes back to where the solver was last asked for a move. */
  #takeBack() {
    const { tree } = this;
    if (!tree) return;
    const earlier = tree.pathTo(this.step).slice(0, -1);
    this.#goTo(earlier.findLast((step) => tree.steps[step].legal) ?? DIAGRAM, "Your move.");
  }
}
