// One position: stepping through its solution, or solving it.

import { updateAddress } from "./address.js";
import { drawBoard, menAfter, moveMarks, offerPromotions } from "./board.js";
import { byId, make } from "./dom.js";
import { completeLine, findingsOf, pointsOf, report } from "./model.js";
import { matchingMoves } from "./moves.js";
import { drawBreakdown, pointsLabel } from "./scores.js";

/** @import { Entry, Finding, Solution, Step } from "./model.js" */

/**
 * The sentences on an entry: its keys, its faults, its summary and its game.
 * @param {Entry} entry
 */
export function verdictOf({ keys, helped, faults, story, solution, message, open, mate, assessment }) {
  const [one, several] = helped ? ["first move", "first moves"] : ["key", "keys"];
  const key =
    keys.length > 1 ? `The ${several} are ${keys.join(", ")}.` : keys.length ? `The ${one} is ${keys[0]}.` : "";
  // The first move of a combination or a study is no key, unless it is proved to mate.
  const first = open && !mate ? assessment : key;
  return [first, message && `${message[0].toUpperCase()}${message.slice(1)}.`, ...faults, solution?.summary, ...story]
    .filter(Boolean)
    .join(" ");
}

export class SolutionView {
  /** The line in view. @type {Step[]} */
  line = [];
  /** How many moves of that line have been played. */
  ply = 0;
  isSolving = false;
  /** The square of the man that has been picked up. */
  chosen = "";
  /** The start of the right move: nothing, its first square or both. */
  hint = "";
  status = "";
  isWrong = false;

  /**
   * @param {Entry} entry
   * @param {Solution} solution
   */
  constructor(entry, solution) {
    this.entry = entry;
    this.fen = entry.fen ?? "";
    this.solution = solution;
    this.line = completeLine(solution, []);
  }

  get node() {
    return this.line[this.ply - 1] ?? this.solution.root;
  }

  get legal() {
    return this.node.legal?.split(" ") ?? [];
  }

  /**
   * Shows the position after so many moves of the line.
   * @param {number} ply
   * @param {string} status
   */
  goTo(ply, status = "") {
    this.ply = Math.max(0, Math.min(ply, this.line.length));
    this.chosen = "";
    this.hint = "";
    this.setStatus(status);
  }

  /**
   * Sets the message for one who is solving, and draws.
   * @param {string} status
   */
  setStatus(status, isWrong = false) {
    this.status = status;
    this.isWrong = isWrong;
    this.draw();
  }

  /**
   * Starts again, either to solve or to step through the solution.
   * @param {boolean} isSolving
   */
  setMode(isSolving) {
    this.isSolving = isSolving;
    updateAddress({ mode: isSolving === report.puzzle ? "" : isSolving ? "solve" : "show" });
    this.line = completeLine(this.solution, []);
    this.goTo(0, isSolving ? "Your move. Pick a man, then its square." : "");
  }

  /**
   * Plays `step` as the move at this index of the line.
   * @param {number} index
   * @param {Step} step
   */
  choose(index, step) {
    if (this.line[index] !== step) this.line = completeLine(this.solution, [...this.line.slice(0, index), step]);
    this.goTo(index + 1);
  }

  /**
   * The moves that can stand at this index of the line.
   * @param {number} index
   */
  optionsAt(index) {
    return (this.line[index - 1] ?? this.solution.root).next ?? [];
  }

  /**
   * Switches to the next or previous alternative to the last move.
   * @param {number} direction
   */
  switchVariation(direction) {
    const options = this.optionsAt(this.ply - 1);
    const other = options[options.indexOf(this.node) + direction];
    if (this.ply > 0 && other) this.choose(this.ply - 1, other);
  }

  /**
   * Picks up the man on a square, or moves the chosen man there.
   * @param {string} square
   */
  touch(square) {
    const moves = this.legal.filter((move) => this.chosen && move.startsWith(this.chosen + square));
    if (moves.length === 1) return this.tryMove(moves[0]);
    if (moves.length === 0) this.chosen = this.legal.some((move) => move.startsWith(square)) ? square : "";
    this.draw();
    if (moves.length) offerPromotions(byId("board"), moves, (move) => this.tryMove(move));
  }

  /**
   * Plays the solver's move and the defence if it is right, and otherwise says why not.
   * @param {string} text A move as a person writes it.
   */
  tryMove(text) {
    this.chosen = "";
    if (!this.node.next) return this.draw();
    const meant = matchingMoves(text, this.legal, menAfter(this.fen, this.line.slice(0, this.ply)));
    if (!meant) return this.setStatus(`“${text}” is not a move. Write one like Nf3 or g1f3.`);
    if (meant.length > 1) return this.setStatus(`${text} could be ${meant.join(" or ")}. Which one?`);
    if (this.entry.open) return this.tryOpenPlay(text, meant[0]);
    const step = this.node.next.find((option) => option.uci === meant[0]);
    if (!step) {
      const aim = this.entry.mate ? `does not force mate in ${this.entry.mate - this.ply / 2}` : "does not solve it";
      return this.setStatus(`Wrong: ${text} ${meant.length ? aim : "is not a legal move"}. Try again.`, true);
    }
    this.line = completeLine(this.solution, [...this.line.slice(0, this.ply), step]);
    const defence = this.line[this.ply + 1];
    const solved = (/** @type {Step} */ last) =>
      `${last.san} ${last.san.endsWith("#") ? "Checkmate" : "Stalemate"}. Solved!`;
    if (step.ends) this.goTo(this.ply + 1, solved(step));
    else if (defence?.number?.endsWith(".")) this.goTo(this.ply + 1, `${step.san} is right. Go on with the series.`);
    else if (this.entry.helped) this.goTo(this.ply + 1, `${step.san} is right. Now move for the other side.`);
    else if (defence?.ends) this.goTo(this.ply + 2, `${step.san} forces ${solved(defence)}`);
    else if (defence?.next) this.goTo(this.ply + 2, `${step.san} is right. The defence is ${defence.san}. Your move.`);
    else
      this.goTo(
        this.ply + 1,
        `${step.san} is right, but what follows did not fit on this page. Take it back for another way.`,
      );
  }

  /**
   * Like `tryMove` for a combination or a study, in which only the main line is right.
   * @param {string} text The move as it was written.
   * @param {string | undefined} uci The legal move that it stands for.
   */
  tryOpenPlay(text, uci) {
    const step = this.line[this.ply];
    if (step.uci !== uci) {
      const cause = uci ? "is not the move of the main line" : "is not a legal move";
      return this.setStatus(`${text} ${cause}. Try again.`, true);
    }
    const defence = this.line[this.ply + 1];
    const reply = defence ? ` The defence is ${defence.san}.` : "";
    this.goTo(this.ply + 2, `${step.san} is right.${reply} ${defence?.next ? "Your move." : "Solved!"}`);
  }

  /** Marks the man to move, and the second time the whole move. */
  giveHint() {
    const move = this.node.next?.[0];
    if (!move) return;
    this.hint = move.uci.slice(0, this.hint ? 4 : 2);
    this.setStatus(this.hint.length > 2 ? `Hint: play ${move.san}.` : `Hint: move the man on ${this.hint}.`);
  }

  /** Goes back to before the solver's last move. */
  takeBack() {
    this.goTo(this.ply - (this.entry.helped ? 1 : this.ply % 2 || 2), "Your move.");
  }

  /** The findings of the move just played, or at the start those of the whole position. */
  get findings() {
    return this.isSolving ? [] : findingsOf(this.solution, this.line).filter(([, foundAt]) => foundAt === this.ply);
  }

  /**
   * Draws the board, with the squares and arrows of these findings.
   * @param {Finding[]} findings
   */
  drawPosition(findings) {
    const classes = {
      moved: this.node.edits.match(/[a-h][1-8]/g) ?? [],
      marked: [...findings.flatMap(([, , , , squares]) => squares), this.hint.slice(0, 2)],
      ...moveMarks(this.legal, this.chosen),
    };
    const arrows = this.hint.length > 2 ? [this.hint] : findings.flatMap(([, , , , , arrows]) => arrows);
    const men = menAfter(this.fen, this.line.slice(0, this.ply));
    drawBoard(byId("board"), this.entry.flipped, men, { classes, arrows, interactive: this.isSolving });
  }

  /**
   * The number, such as "2." or "2…", of the move at this index of the line.
   * @param {number} index
   */
  moveNumber(index) {
    const ply = index + this.solution.firstPly;
    return this.line[index].number ?? `${ply >> 1}${ply % 2 ? "…" : "."}`;
  }

  /** Draws a row for each move of the line, with its alternatives. */
  drawTree() {
    const hadFocus = byId("tree").contains(document.activeElement);
    byId("tree").replaceChildren(
      ...this.line.map((chosen, index) => {
        const buttons = this.optionsAt(index).map((step) =>
          make(
            "button",
            {
              type: "button",
              className: step === chosen ? "on-line" : "",
              tabIndex: step === chosen ? 0 : -1,
              ariaPressed: `${step === this.node}`,
              onclick: () => this.choose(index, step),
            },
            step.san,
          ),
        );
        const row = make(
          "div",
          { className: "ply" },
          make("span", { className: "number" }, this.moveNumber(index)),
          make("div", { className: "moves" }, ...buttons),
        );
        row.style.marginLeft = `${Math.min(index, 6) * 8}px`;
        return row;
      }),
    );
    for (const button of byId("tree").querySelectorAll("button")) {
      if (button.className && button.parentElement) button.parentElement.scrollTop = button.offsetTop - 32;
      if (hadFocus && button.ariaPressed === "true") button.focus({ preventScroll: true });
    }
  }

  /** Draws the whole view. */
  draw() {
    document.body.classList.toggle("solving", this.isSolving);
    byId("credit").hidden = this.isSolving;
    byId("solving").hidden = !this.isSolving;
    byId("explore").ariaPressed = `${!this.isSolving}`;
    byId("solve").ariaPressed = `${this.isSolving}`;
    byId("status").textContent = this.isSolving ? this.status : verdictOf(this.entry);
    byId("status").classList.toggle("wrong", this.isWrong);
    const findings = this.findings;
    this.drawTree();
    byId("findings-title").textContent = this.ply
      ? `After ${this.moveNumber(this.ply - 1)}${this.node.san}`
      : "The position";
    if (byId("findings").contains(document.activeElement)) byId("findings-title").focus({ preventScroll: true });
    byId("findings").replaceChildren(
      ...findings.map((finding) => {
        const alone = () => this.drawPosition([finding]);
        const all = () => this.drawPosition(findings);
        const sentence = make("span", {}, make("b", {}, finding[0]), " ", finding[2]);
        return make(
          "li",
          { tabIndex: 0, onmouseenter: alone, onfocus: alone, onmouseleave: all, onblur: all },
          pointsLabel(pointsOf(finding)),
          sentence,
        );
      }),
    );
    const remark = this.isSolving ? "" : this.node.remark;
    if (remark) byId("findings").prepend(make("li", {}, make("span"), remark));
    if (!findings.length && !remark) {
      const advice = this.ply ? "No motif on this move." : "Step through with the arrow keys, or click a move.";
      byId("findings").append(make("li", { className: "faint" }, make("span"), advice));
    }
    // Last, because a finding that loses the focus as it goes draws its own position once more.
    this.drawPosition(findings);
    drawBreakdown(this.solution, this.line);
  }
}
