// A profile with the changes that its sliders have made, and the scores that follow from it.

import { make } from "./dom.js";

/** @import { Beauty, Entry, Finding, Profile } from "./model.js" */

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

/**
 * Two decimals, with an exact half going to the even digit as in the text report.
 * @param {number} points
 */
export function rounded(points) {
  const isHalf = Number.isInteger(points * 8) && !Number.isInteger(points * 4);
  return (isHalf ? Math.round(points * 50) / 50 : points).toFixed(2);
}

/**
 * A score as an element. One below zero has the colour of a flaw.
 * @param {number} points
 * @param {string} plus What stands before one that is not.
 */
export function pointsLabel(points, plus = "") {
  const text = `${points < 0 ? "−" : plus}${rounded(Math.abs(points))}`;
  return make("span", { className: points < 0 ? "points minus" : "points" }, text);
}

export class Weights {
  /** Each motif's amounts by term, summed over the plies. @type {WeakMap<Beauty, [string, number[]][]>} */
  #totals = new WeakMap();

  /**
   * @param {Profile} profile
   * @param {Record<string, number>} changes By `motif.key`.
   */
  constructor(profile, changes = {}) {
    this.profile = profile;
    this.changes = { ...changes };
    this.motifs = new Map(profile.motifs.map((motif) => [motif.id, motif]));
  }

  get isChanged() {
    return Object.keys(this.changes).length > 0;
  }

  /**
   * The name by which people know a motif.
   * @param {string} id
   */
  titleOf(id) {
    return this.motifs.get(id)?.title ?? id;
  }

  /**
   * The weight of a motif's term, which is given by its index.
   * @param {string} id
   * @param {number} index
   */
  weight(id, index) {
    const term = this.motifs.get(id)?.terms[index];
    return term ? (this.changes[`${id}.${term.key}`] ?? term.weight) : 0;
  }

  /**
   * The points for a motif's amounts, which are given by term.
   * @param {string} id
   * @param {number[]} amounts
   */
  price(id, amounts) {
    return amounts.reduce((total, amount, term) => (amount ? total + amount * this.weight(id, term) : total), 0);
  }

  /** @param {Finding} finding */
  pointsOf({ motif, amounts }) {
    return sum(amounts.map(([term, amount]) => amount * this.weight(motif, term)));
  }

  /**
   * Each motif's points. A slider asks this of a thousand entries, so the sums are kept.
   * @param {Beauty} beauty
   * @returns {[string, number][]}
   */
  pointsByMotif(beauty) {
    let totals = this.#totals.get(beauty);
    if (!totals) {
      totals = Object.entries(beauty.amounts).map(([id, plies]) => {
        const terms = this.motifs.get(id)?.terms ?? [];
        return [id, terms.map((_, term) => sum(plies.map((amounts) => amounts[term] ?? 0)))];
      });
      this.#totals.set(beauty, totals);
    }
    return totals.map(([id, amounts]) => [id, this.price(id, amounts)]);
  }

  /**
   * An entry's score. One that has none is below all others.
   * @param {Entry} entry
   */
  scoreOf({ beauty }) {
    if (!beauty) return -Infinity;
    if (!this.isChanged) return beauty.score;
    return Math.max(this.profile.floor, sum(this.pointsByMotif(beauty).map(([, points]) => points)));
  }

  /** The weights as a file that krasa reads. */
  toToml() {
    const tables = this.profile.motifs.map((motif) =>
      motif.toml.replace(/^script\.name[^]*|^(\S+) = \S+/gm, (line, key) => {
        const term = motif.terms.findIndex((term) => term.key === key);
        return term < 0 ? line : `${key} = ${this.weight(motif.id, term)}`;
      }),
    );
    return ["# Saved from a krasa report. Give this file to --weights.\n", this.profile.toml, ...tables].join("\n");
  }
}
