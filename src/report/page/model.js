// The data of the page, and the scores that follow from it.

/**
 * @typedef {{ key: string, title: string, meaning: string, weight: number }} Term
 * @typedef {{ id: string, title: string, description: string, enabled: boolean, terms: Term[], toml: string }} Motif
 * @typedef {{ uci: string, san: string, edits: string, found?: number[], legal?: string, ends?: boolean, remark?: string,
 *   number?: string, next?: Step[] }} Step
 * @typedef {[motif: string, ply: number, text: string, amounts: [number, number][], squares: string[], arrows: string[]]} Finding
 * @typedef {{ score: number, percentile: ?number, lines: number, scoredLines: number, amounts: Record<string, number[][]>,
 *   mainLine: string[], firstPly: number, summary: ?string, idea?: ?string, whole: number[], root: Step, pruned: boolean,
 *   findings: Finding[] }} Solution
 * @typedef {[title: string, lines: string[]]} Section
 * @typedef {{ id: string, name: string, credit: string, link: ?string, fen: ?string, task: ?string, message: ?string,
 *   twin: ?string, flipped: boolean, stipulation: ?string, helped: boolean, mate: ?number, keys: string[], sound: ?boolean,
 *   faults: string[], sections: Section[], solutionSection: ?number, outcome: ?string, move: ?number, story: string[],
 *   unproved: boolean, open: boolean, assessment: ?string, solution?: Solution }} Entry
 * @typedef {{ name: string, floor: number, toml: string, motifs: Motif[] }} Profile
 * @typedef {{ offered: number, puzzle: boolean, profile: Profile, entries: Entry[] }} Report
 */

/** @type {Report} */
export let report = { offered: 0, puzzle: false, profile: { name: "", floor: 0, toml: "", motifs: [] }, entries: [] };
/** @type {Map<string, Motif>} */
export let motifs = new Map();
/** The weights that the sliders have changed, by `motif.key`. @type {Record<string, number>} */
export let changedWeights = {};

/**
 * Replaces all changes to the weights.
 * @param {Record<string, number>} weights
 */
export function setChangedWeights(weights) {
  changedWeights = weights;
}

/**
 * Makes this the current report. Entries with the same id get a number each.
 * @param {Report} data
 */
export function loadReport(data) {
  const counts = new Map();
  for (const entry of data.entries) {
    const count = counts.get(entry.id) ?? 0;
    counts.set(entry.id, count + 1);
    if (count) entry.id += `-${count + 1}`;
  }
  report = data;
  motifs = new Map(data.profile.motifs.map((motif) => [motif.id, motif]));
}

/**
 * Two decimals, with an exact half going to the even digit as in the text report.
 * @param {number} points
 */
export function rounded(points) {
  const isHalf = Number.isInteger(points * 8) && !Number.isInteger(points * 4);
  return (isHalf ? Math.round(points * 50) / 50 : points).toFixed(2);
}

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

/**
 * The name by which people know a motif.
 * @param {string} id
 */
export function titleOf(id) {
  return motifs.get(id)?.title ?? id;
}

/**
 * The current weight of a motif's term, which is given by its index.
 * @param {string} id
 * @param {number} term
 */
export function weight(id, term) {
  const known = motifs.get(id)?.terms[term];
  return known ? (changedWeights[`${id}.${known.key}`] ?? known.weight) : 0;
}

/**
 * A finding's points under the current weights.
 * @param {Finding} finding
 */
export function pointsOf([id, , , amounts]) {
  return sum(amounts.map(([term, amount]) => amount * weight(id, term)));
}

/**
 * Each motif's mean points by ply, with the whole position's first.
 * @param {Solution} solution
 * @returns {[string, number[]][]}
 */
export function meanPoints(solution) {
  return Object.entries(solution.amounts).map(([id, plies]) => [
    id,
    plies.map((amounts) => sum(amounts.map((amount, term) => amount * weight(id, term)))),
  ]);
}

/** @type {WeakMap<Solution, [string, number[]][]>} */
const totalAmounts = new WeakMap();

/**
 * Each motif's points. A slider asks this of a thousand solutions.
 * @param {Solution} solution
 * @returns {[string, number][]}
 */
export function pointsByMotif(solution) {
  const totals =
    totalAmounts.get(solution) ??
    Object.entries(solution.amounts).map(
      ([id, plies]) =>
        /** @type {[string, number[]]} */ ([
          id,
          (motifs.get(id)?.terms ?? []).map((_, term) => sum(plies.map((amounts) => amounts[term] ?? 0))),
        ]),
    );
  totalAmounts.set(solution, totals);
  return totals.map(([id, amounts]) => [
    id,
    amounts.reduce((total, amount, term) => (amount ? total + amount * weight(id, term) : total), 0),
  ]);
}

/**
 * An entry's score under the current weights. One with no solution is below all others.
 * @param {Entry} entry
 */
export function scoreOf({ solution }) {
  if (!solution) return -Infinity;
  if (!Object.keys(changedWeights).length) return solution.score;
  return Math.max(report.profile.floor, sum(pointsByMotif(solution).map(([, points]) => points)));
}

/**
 * That score as it is printed.
 * @param {Entry} entry
 */
export function scoreText(entry) {
  return entry.solution ? rounded(scoreOf(entry)) : "";
}

/**
 * The line that starts with these steps and goes on with the first choice at each turn.
 * @param {Solution} solution
 * @param {Step[]} start
 */
export function completeLine(solution, start) {
  const line = [...start];
  for (let step = (line.at(-1) ?? solution.root).next?.[0]; step; step = step.next?.[0]) line.push(step);
  return line;
}

/**
 * The findings of the whole position, then those of each move of a line.
 * @param {Solution} solution
 * @param {Step[]} line
 */
export function findingsOf(solution, line) {
  return [...solution.whole, ...line.flatMap((step) => step.found ?? [])].map((index) => solution.findings[index]);
}

/** The current weights, as a file that krasa reads. */
export function weightsToml() {
  const tables = report.profile.motifs.map((motif) =>
    motif.toml.replace(/^script\.name[^]*|^(\S+) = \S+/gm, (line, key) => {
      const term = motif.terms.findIndex((term) => term.key === key);
      return term < 0 ? line : `${key} = ${weight(motif.id, term)}`;
    }),
  );
  return ["# Saved from a krasa report. Give this file to --weights.\n", report.profile.toml, ...tables].join("\n");
}
