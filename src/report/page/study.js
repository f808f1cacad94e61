// The one view of a solved position, in every genre: a board that stays in sight, and beside it the
// verdict and the solution. Any move that is clicked is played, with its findings drawn.

import { Board } from "./board.js";
import { Column } from "./column.js";
import { instantiate, make, makeButton } from "./dom.js";
import { beautyPanel, findingText } from "./findings.js";
import { NO_PROFILE, partsOf } from "./model.js";
import { MoveInput, chessRules } from "./move-input.js";
import { DIAGRAM, PlayTree } from "./play-tree.js";
import { Stepper } from "./stepper.js";
import { creditOf, verdictLines } from "./verdict.js";
import { Weights, pointsLabel } from "./weights.js";

/** @import { Men } from "./men.js" */
/** @import { Entry, Finding } from "./model.js" */
/** @import { Rules } from "./move-input.js" */

/**
 * @typedef {object} Editing What makes the diagram one that can be changed.
 * @property {string} label
 * @property {() => Men} men
 * @property {Rules} rules
 */

export class Study {
  /** The diagram and its twins. @type {PlayTree[]} */
  trees = [];
  /** The part that is on the board. @type {?PlayTree} */
  tree = null;
  step = DIAGRAM;
  /** The line that the arrow keys follow. @type {number[]} */
  line = [];
  weights = new Weights(NO_PROFILE);
  /** A finding of the whole position that has been picked, to be drawn alone. @type {?Finding} */
  #picked = null;
  /** @type {Map<PlayTree, Column>} */
  #columns = new Map();

  /** @param {?Editing} editing */
  constructor(editing = null) {
    const { element, part } = instantiate("study-template");
    this.element = element;
    this.part = part;
    this.editing = editing;
    this.board = new Board(editing?.label ?? "The position");
    this.input = new MoveInput(this.board, () => this.#rules());
    this.stepper = new Stepper(this.board, {
      step: (plies) => this.#stepBy(plies),
      redraw: () => this.draw(),
      switchVariation: (direction) => this.#switchVariation(direction),
    });
    part("pinned").prepend(this.stepper.element);
    this.solutionTab = this.addTab("Solution", part("solution"));
    this.beautyTab = this.addTab("Beauty", part("beauty"));
    this.solutionTab.click();
    addEventListener(
      "beforeprint",
      () => element.checkVisibility() && this.goTo(this.trees[0] ?? null, DIAGRAM, false),
    );
  }

  /** Whether the board shows the editor's own diagram. */
  get isEditing() {
    const isAtStart = this.step === DIAGRAM && this.tree === (this.trees[0] ?? null);
    return Boolean(this.editing) && isAtStart && !this.#picked;
  }

  /**
   * Adds a panel beside the board, and returns the button that shows it.
   * @param {string} title
   * @param {HTMLElement} panel
   */
  addTab(title, panel) {
    const tabs = this.part("tabs");
    const panels = this.part("panels");
    const tab = makeButton(title, () => {
      for (const other of tabs.children) other.ariaPressed = `${other === tab}`;
      for (const other of panels.children) other.classList.toggle("closed", other !== panel);
    });
    tab.ariaPressed = "false";
    panel.classList.add("closed");
    tabs.append(tab);
    panels.append(panel);
    return tab;
  }

  /**
   * Shows an entry, at its diagram.
   * @param {Entry} entry
   * @param {Weights} weights
   */
  show(entry, weights) {
    this.trees = partsOf(entry).map((part) => new PlayTree(part));
    this.weights = weights;
    this.part("task").textContent = entry.task ?? "No position to solve";
    this.part("credit").replaceChildren(...creditOf(entry));
    this.part("verdict").replaceChildren(...verdictLines(entry));
    this.#drawSolution();
    this.drawScore();
    if (!this.editing) this.board.orient(entry.flipped);
    this.goTo(this.trees[0], DIAGRAM, false);
  }

  /**
   * Shows a fuller answer to the same problem. The move on the board stays, and so does a man who is picked up.
   * @param {Entry} entry
   * @param {Weights} weights
   */
  refine(entry, weights) {
    const { tree, step } = this;
    const { selected } = this.input;
    const partIndex = tree ? this.trees.indexOf(tree) : 0;
    const moves = tree?.pathTo(step).map((index) => tree.steps[index].uci) ?? [];
    this.show(entry, weights);
    const fuller = this.trees[partIndex];
    if (!fuller) return;
    /** @type {(from: number, uci: string) => number} */
    const follow = (from, uci) => fuller.children[from].find((next) => fuller.steps[next].uci === uci) ?? from;
    this.goTo(fuller, moves.reduce(follow, DIAGRAM), false);
    this.input.select(selected);
  }

  /** Forgets the entry, so that only the editor's diagram is left. Its words stay until others come. */
  clear() {
    this.trees = [];
    this.goTo(null, DIAGRAM);
  }

  #drawSolution() {
    this.#columns.clear();
    const blocks = this.trees.flatMap((tree) => {
      const column = new Column((steps) => this.#choose(tree, steps));
      this.#columns.set(tree, column);
      const { twin, sections, pruned } = tree.entry;
      const heading = twin ? make("h2", { className: "twin" }, this.#twinButton(tree, twin)) : "";
      const printed = sections.map(({ title, lines }, index) => {
        const label = index === 0 && title === "Solution" ? "" : make(twin ? "h3" : "h2", {}, title);
        return make("div", {}, label, ...lines.map((line) => column.render(line)));
      });
      const pruning = "This solution is large, so not all of its moves have their findings. The score counts them all.";
      return [heading, ...printed, pruned ? make("p", { className: "faint" }, pruning) : ""];
    });
    this.part("solution").replaceChildren(...blocks);
  }

  /**
   * @param {PlayTree} tree
   * @param {string} name
   */
  #twinButton(tree, name) {
    return makeButton(name, () => this.#choose(tree, [DIAGRAM]), { className: "move" });
  }

  /** Draws all that depends on the weights. */
  drawScore() {
    const { weights } = this;
    const entry = this.trees[0]?.entry;
    const beauty = entry?.beauty;
    const percentile = weights.isChanged ? null : beauty?.percentile;
    const peers = beauty?.peers ?? "problems";
    const caption = typeof percentile === "number" ? `beauty, above ${percentile}% of ${peers}` : "beauty";
    this.part("score").replaceChildren(...(beauty ? [pointsLabel(weights.scoreOf(entry)), caption] : []));
    const panels = this.trees.map((tree) =>
      beautyPanel(tree, weights, (finding, step) => this.#pick(tree, finding, step)),
    );
    this.part("beauty").replaceChildren(...panels.flat());
    // The editor keeps the tab, so that its row does not jump at each edit.
    this.beautyTab.hidden = !this.editing && !this.part("beauty").childElementCount;
    if (this.beautyTab.hidden && this.beautyTab.ariaPressed === "true") this.solutionTab.click();
    this.part("tabs").hidden = this.beautyTab.hidden && this.part("tabs").childElementCount === 2;
  }

  /**
   * Draws one finding of the whole position alone.
   * @param {PlayTree} tree
   * @param {Finding} finding
   * @param {number} step
   */
  #pick(tree, finding, step) {
    if (!this.trees.includes(tree)) return;
    this.goTo(tree, step);
    this.#picked = finding;
    this.draw();
  }

  /**
   * Plays the move whose name was clicked. Of several steps, it is one that follows the present play.
   * @param {PlayTree} tree
   * @param {number[]} steps
   */
  #choose(tree, steps) {
    if (!this.trees.includes(tree)) return;
    const played = tree === this.tree ? tree.pathTo(this.step) : [];
    const shared = (/** @type {number} */ step) => tree.pathTo(step).filter((index) => played.includes(index)).length;
    const best = steps.reduce((best, step) => (shared(step) > shared(best) ? step : best));
    // A name such as "B~" gives the next of its moves at each click.
    const isAgain = tree === this.tree && best === this.step;
    this.stepper.takeKeyboard();
    this.goTo(tree, isAgain ? steps[(steps.indexOf(best) + 1) % steps.length] : best);
  }

  /**
   * Puts a step of a part on the board.
   * @param {?PlayTree} tree
   * @param {number} step
   */
  goTo(tree, step, glides = true) {
    this.tree = tree;
    this.step = step;
    this.line = tree?.lineThrough(step) ?? [];
    this.#picked = null;
    this.input.select("");
    this.draw(glides);
  }

  /** @param {number} plies */
  #stepBy(plies) {
    const played = this.line.indexOf(this.step) + 1;
    // From a twin's diagram, a step back leads to the first part.
    if (played === 0 && plies < 0) return this.goTo(this.trees[0] ?? null, DIAGRAM);
    const wanted = Math.min(played + plies, this.line.length);
    this.step = this.line[wanted - 1] ?? DIAGRAM;
    this.#picked = null;
    this.input.select("");
    this.draw()?.scrollIntoView({ block: "nearest" });
  }

  /**
   * Plays the next or the previous alternative to the last move.
   * @param {number} direction
   */
  #switchVariation(direction) {
    const { tree, step } = this;
    if (!tree || step === DIAGRAM) return false;
    const siblings = tree.children[tree.steps[step].parent];
    this.goTo(tree, siblings[siblings.indexOf(step) + direction] ?? step);
    this.#columns.get(tree)?.mark(this.step)?.scrollIntoView({ block: "nearest" });
    return true;
  }

  /** Outside the editor's diagram, the board takes the moves that the page knows. */
  #rules() {
    if (this.editing && this.isEditing) return this.editing.rules;
    const { tree } = this;
    const next = tree?.children[this.step] ?? [];
    const moves = next.map((step) => tree?.steps[step].uci ?? "");
    return chessRules(this.board, moves, (move) => this.goTo(tree, next[moves.indexOf(move)]));
  }

  /** Draws the board and the note under it. Returns the printed name of the move on the board. */
  draw(glides = true) {
    const { tree, step, line } = this;
    const findings = this.#picked ? [this.#picked] : (tree?.findingsAt(step, line) ?? []);
    this.element.classList.toggle("editing", this.isEditing);
    this.stepper.allow(step !== DIAGRAM || tree !== (this.trees[0] ?? null), line.length > 0 && step !== line.at(-1));
    this.#drawNote(findings);
    this.#drawBoard(findings, glides);
    const names = [...this.#columns].map(([own, column]) => column.mark(own === tree ? step : null));
    return names.find(Boolean);
  }

  /**
   * @param {Finding[]} findings Those whose squares and arrows are drawn.
   * @param {boolean} glides
   */
  #drawBoard(findings, glides = true) {
    const { tree, step, editing } = this;
    const men = editing && this.isEditing ? editing.men() : (tree?.menAt(step) ?? new Map());
    const marks = { ...tree?.marksAt(step), marked: findings.flatMap(({ squares }) => squares) };
    this.board.show(men, { marks, arrows: findings.flatMap(({ arrows }) => arrows), glides });
  }

  /** @param {Finding[]} findings */
  #drawNote(findings) {
    const { tree, step } = this;
    const moves = tree?.textOf(step) || "The diagram";
    const title = make("b", {}, [tree?.entry.twin?.split(" ")[0], moves].filter(Boolean).join(" "));
    const back = this.editing ? makeButton("Edit the diagram", () => this.goTo(this.trees[0] ?? null, DIAGRAM)) : "";
    // The note has room for few of them, so those that weigh most come first.
    const size = (/** @type {Finding} */ finding) => Math.abs(this.weights.pointsOf(finding));
    const items = findings
      .toSorted((a, b) => size(b) - size(a))
      .map((finding) => {
        const onmouseenter = () => this.#drawBoard([finding]);
        const onmouseleave = () => this.#drawBoard(findings);
        return make("li", { onmouseenter, onmouseleave }, findingText(finding, this.weights));
      });
    const remark = tree?.steps[step]?.remark;
    if (remark) items.unshift(make("li", {}, remark));
    if (!items.length && step === DIAGRAM && this.line.length) {
      items.push(make("li", { className: "faint" }, "Click any move to play it here, or use the arrow keys."));
    }
    const heading = make("p", { className: "heading" }, title, back);
    this.part("note").replaceChildren(heading, make("ul", { className: "findings" }, ...items));
  }
}
