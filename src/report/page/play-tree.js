// Finds its way in the steps of an entry.

import { menOf } from "./men.js";

/** @import { Marks } from "./board.js" */
/** @import { Entry } from "./model.js" */

/** The index of the step that stands for the diagram. */
export const DIAGRAM = 0;
/** A long line is named by so many of its last moves. */
const MOVES_NAMED = 5;

export class PlayTree {
  /** @param {Entry} entry */
  constructor(entry) {
    this.entry = entry;
    this.steps = entry.steps;
    /** The steps that follow each step. @type {number[][]} */
    this.children = [[], ...this.steps.slice(1).map(() => [])];
    for (const [index, { parent }] of this.steps.entries()) {
      if (index !== DIAGRAM) this.children[parent].push(index);
    }
  }

  /**
   * The steps from the first move up to and including this one.
   * @param {number} step
   */
  pathTo(step) {
    const path = [];
    for (let at = step; at !== DIAGRAM; at = this.steps[at].parent) path.push(at);
    return path.reverse();
  }

  /**
   * The whole line through a step. It goes on along the main line, or else with the first move at each turn.
   * @param {number} step
   */
  lineThrough(step) {
    const mainLine = this.pathTo(this.entry.mainLine);
    if (mainLine.includes(step) || (step === DIAGRAM && mainLine.length)) return mainLine;
    const line = this.pathTo(step);
    for (let next = this.children[step][0]; next; next = this.children[next][0]) line.push(next);
    return line;
  }

  /**
   * The men after a step.
   * @param {number} step
   */
  menAt(step) {
    const men = menOf(this.entry.fen ?? "");
    for (const index of this.pathTo(step)) {
      for (const [, square, man] of this.steps[index].edits.matchAll(/(..)(.)/g)) {
        if (man === ".") men.delete(square);
        else men.set(square, man);
      }
    }
    return men;
  }

  /**
   * The marks for the move of a step, and for a check.
   * @param {number} step
   * @returns {Marks}
   */
  marksAt(step) {
    const { uci = "", check } = this.steps[step] ?? {};
    return { moved: [uci.slice(0, 2), uci.slice(2, 4)], check: [check] };
  }

  /**
   * The findings that a line earns, without those of the whole position.
   * @param {number[]} line
   */
  findingsOf(line) {
    return line.flatMap((step) => this.steps[step].found ?? []).map((index) => this.entry.findings[index]);
  }

  /**
   * What is to be shown of a step in a line: its own findings, and the themes that end in it.
   * @param {number} step
   * @param {number[]} line
   */
  findingsAt(step, line) {
    const ply = line.indexOf(step) + 1;
    const own = this.findingsOf(line).filter((finding) => finding.ply === ply);
    return [...own, ...(this.steps[step]?.shows ?? []).map((index) => this.entry.findings[index])];
  }

  /**
   * The last few moves up to a step, as in "1.Ra6 bxa6 2.b7#".
   * @param {number} step
   */
  textOf(step) {
    const words = this.pathTo(step)
      .slice(-MOVES_NAMED)
      .map((index, place) => {
        const { number, san, parent } = this.steps[index];
        const isReply = place > 0 && number.endsWith("…") && this.steps[parent].number.endsWith(".");
        return isReply ? san : number + san;
      });
    return words.join(" ");
  }
}
