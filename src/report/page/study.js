// One position: stepping through its solution, or solving it.

/** @param {Entry} entry */
function verdictOf({ keys, helped, faults, story, solution, message }) {
  const [one, several] = helped ? ["first move", "first moves"] : ["key", "keys"];
  const key = keys.length > 1 ? `The ${several} are ${keys.join(", ")}.` : keys.length ? `The ${one} is ${keys[0]}.` : "";
  return [key, message && `${message[0].toUpperCase()}${message.slice(1)}.`, ...faults, solution?.summary, ...story].filter(Boolean).join(" ");
}

class Study {
  /** The line in view, and how many of its moves have been played. @type {Step[]} */
  line = [];
  played = 0;
  isSolving = false;
  /** The square picked up, and the squares of a hint. */
  chosen = "";
  hint = "";
  status = "";
  isWrong = false;

  /** @param {Entry} entry @param {Solution} solution */
  constructor(entry, solution) {
    this.entry = entry;
    this.fen = entry.fen ?? "";
    this.solution = solution;
    this.line = completed(solution, []);
  }

  get node() {
    return this.line[this.played - 1] ?? this.solution.root;
  }

  get legal() {
    return this.node.legal?.split(" ") ?? [];
  }

  /** @param {number} played @param {string} status */
  goTo(played, status = "") {
    this.played = Math.max(0, Math.min(played, this.line.length));
    this.chosen = this.hint = "";
    this.say(status);
  }

  /** @param {string} status */
  say(status, isWrong = false) {
    [this.status, this.isWrong] = [status, isWrong];
    this.draw();
  }

  /** @param {boolean} isSolving */
  setMode(isSolving) {
    this.isSolving = isSolving;
    amendAddress({ mode: isSolving === report.puzzle ? "" : isSolving ? "solve" : "show" });
    this.line = completed(this.solution, []);
    this.goTo(0, isSolving ? "Your move. Pick a man, then its square." : "");
  }

  /** Plays `step` as the move at this index of the line. @param {number} index @param {Step} step */
  choose(index, step) {
    if (this.line[index] !== step) this.line = completed(this.solution, [...this.line.slice(0, index), step]);
    this.goTo(index + 1);
  }

  /** @param {number} index */
  optionsAt(index) {
    return (this.line[index - 1] ?? this.solution.root).next ?? [];
  }

  /** Switches to the next or previous alternative to the last move. @param {number} direction */
  sidestep(direction) {
    const options = this.optionsAt(this.played - 1);
    const other = options[options.indexOf(this.node) + direction];
    if (this.played > 0 && other) this.choose(this.played - 1, other);
  }

  /** @param {string} square */
  touch(square) {
    const moves = this.legal.filter((move) => this.chosen && move.startsWith(this.chosen + square));
    if (moves.length === 1) return this.attempt(moves[0]);
    if (moves.length === 0) this.chosen = this.legal.some((move) => move.startsWith(square)) ? square : "";
    this.draw();
    if (moves.length) offerPromotions(byId("board"), moves, (move) => this.attempt(move));
  }

  /** @param {string} text A move as a person writes it. */
  attempt(text) {
    this.chosen = "";
    if (!this.node.next) return this.draw();
    const meant = movesMeant(text, this.legal, menAfter(this.fen, this.line.slice(0, this.played)));
    if (!meant) return this.say(`“${text}” is not a move. Write one like Nf3 or g1f3.`);
    if (meant.length > 1) return this.say(`${text} could be ${meant.join(" or ")}. Which one?`);
    const step = this.node.next.find((option) => option.uci === meant[0]);
    if (!step) {
      const aim = this.entry.mate ? `does not force mate in ${this.entry.mate - this.played / 2}` : "does not solve it";
      return this.say(`Wrong: ${text} ${meant.length ? aim : "is not a legal move"}. Try again.`, true);
    }
    this.line = completed(this.solution, [...this.line.slice(0, this.played), step]);
    const defence = this.line[this.played + 1];
    const solved = (/** @type {Step} */ last) => `${last.san} ${last.san.endsWith("#") ? "Checkmate" : "Stalemate"}. Solved!`;
    if (step.ends) this.goTo(this.played + 1, solved(step));
    else if (this.entry.helped) this.goTo(this.played + 1, `${step.san} is right. Now move for the other side.`);
    else if (defence?.ends) this.goTo(this.played + 2, `${step.san} forces ${solved(defence)}`);
    else if (defence?.next) this.goTo(this.played + 2, `${step.san} is right. The defence is ${defence.san}. Your move.`);
    else this.goTo(this.played + 1, `${step.san} is right, but what follows did not fit on this page. Take it back for another way.`);
  }

  giveHint() {
    const move = this.node.next?.[0];
    if (!move) return;
    this.hint = move.uci.slice(0, this.hint ? 4 : 2);
    this.say(this.hint.length > 2 ? `Hint: play ${move.san}.` : `Hint: move the man on ${this.hint}.`);
  }

  takeBack() {
    this.goTo(this.played - (this.entry.helped ? 1 : this.played % 2 || 2), "Your move.");
  }

  /** The findings of the move just played, or at the start those of the whole position. */
  get findings() {
    return this.isSolving ? [] : findingsOf(this.solution, this.line).filter(([, ply]) => ply === this.played);
  }

  /** @param {Finding[]} findings */
  drawPosition(findings) {
    const classes = {
      moved: this.node.edits.match(/[a-h][1-8]/g) ?? [],
      marked: [...findings.flatMap((finding) => finding[4]), this.hint.slice(0, 2)],
      ...moveMarks(this.legal, this.chosen),
    };
    const arrows = this.hint.length > 2 ? [this.hint] : findings.flatMap((finding) => finding[5]);
    const men = menAfter(this.fen, this.line.slice(0, this.played));
    drawBoard(byId("board"), this.entry.flipped, men, { classes, arrows, interactive: this.isSolving });
  }

  /** @param {number} index */
  moveNumber(index) {
    const ply = index + this.solution.firstPly;
    return `${ply >> 1}${ply % 2 ? "…" : "."}`;
  }

  drawTree() {
    const hadFocus = byId("tree").contains(document.activeElement);
    byId("tree").replaceChildren(...this.line.map((chosen, index) => {
      const buttons = this.optionsAt(index).map((step) => make("button", {
        type: "button",
        className: step === chosen ? "on-line" : "",
        tabIndex: step === chosen ? 0 : -1,
        ariaPressed: `${step === this.node}`,
        onclick: () => this.choose(index, step),
      }, step.san));
      const row = make("div", { className: "ply" }, make("span", { className: "number" }, this.moveNumber(index)), make("div", { className: "moves" }, ...buttons));
      row.style.marginLeft = `${Math.min(index, 6) * 8}px`;
      return row;
    }));
    for (const button of byId("tree").querySelectorAll("button")) {
      if (button.className && button.parentElement) button.parentElement.scrollTop = button.offsetTop - 32;
      if (hadFocus && button.ariaPressed === "true") button.focus({ preventScroll: true });
    }
  }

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
    byId("findings-title").textContent = this.played ? `After ${this.moveNumber(this.played - 1)}${this.node.san}` : "The position";
    if (byId("findings").contains(document.activeElement)) byId("findings-title").focus({ preventScroll: true });
    byId("findings").replaceChildren(...findings.map((finding) => {
      const [alone, all] = [() => this.drawPosition([finding]), () => this.drawPosition(findings)];
      const sentence = make("span", {}, make("b", {}, finding[0]), " ", finding[2]);
      return make("li", { tabIndex: 0, onmouseenter: alone, onfocus: alone, onmouseleave: all, onblur: all }, pointsLabel(pointsOf(finding)), sentence);
    }));
    if (!findings.length) {
      const advice = this.played ? "No motif on this move." : "Step through with the arrow keys, or click a move.";
      byId("findings").append(make("li", { className: "faint" }, make("span"), advice));
    }
    // Last, because a finding that loses the focus as it goes draws its own position once more.
    this.drawPosition(findings);
    drawSources(this.solution, this.line);
  }
}
