// The data of the page, and the scores that follow from it.

/**
 * @typedef {{ key: string, meaning: string, weight: number }} Term
 * @typedef {{ id: string, description: string, enabled: boolean, terms: Term[], toml: string }} Motif
 * @typedef {{ uci: string, san: string, edits: string, found?: number[], legal?: string, ends?: boolean, next?: Step[] }} Step
 * @typedef {[motif: string, ply: number, text: string, amounts: [number, number][], squares: string[], arrows: string[]]} Finding
 * @typedef {{ lines: number, scoredLines: number, amounts: Record<string, number[][]>, mainLine: string[],
 *   firstPly: number, summary: ?string, whole: number[], root: Step, pruned: boolean, findings: Finding[] }} Solution
 * @typedef {{ name: string, credit: string, link: ?string, fen: ?string, task: ?string, message: ?string,
 *   twin: ?string, flipped: boolean, stipulation: ?string, helped: boolean, mate: ?number, keys: string[],
 *   faults: string[], outcome: ?string, story: string[], solution?: Solution }} Entry
 */

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Children that are strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 */
function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** @type {{ offered: number, profile: { name: string, floor: number, toml: string, motifs: Motif[] }, entries: Entry[] }} */
const { offered, profile, entries } = JSON.parse(byId("data").textContent ?? "");
const motifs = new Map(profile.motifs.map((motif) => [motif.id, motif]));

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

/** @param {string} id @param {number} term */
function weight(id, term) {
  return motifs.get(id)?.terms[term].weight ?? 0;
}

/** @param {Finding} finding */
function pointsOf([id, , , amounts]) {
  return sum(amounts.map(([term, amount]) => amount * weight(id, term)));
}

/**
 * Each motif's mean points by ply, with the whole position's first.
 * @param {Solution} solution
 * @returns {[string, number[]][]}
 */
function meanPoints(solution) {
  return Object.entries(solution.amounts).map(([id, plies]) => [
    id,
    plies.map((amounts) => sum(amounts.map((amount, term) => amount * weight(id, term)))),
  ]);
}

/** @param {Entry} entry */
function scoreOf({ solution }) {
  if (!solution) return -Infinity;
  return Math.max(profile.floor, sum(meanPoints(solution).flatMap(([, points]) => points)));
}

/** The line that starts with these steps and goes on with the first choice at each turn.
 * @param {Solution} solution @param {Step[]} start */
function completed(solution, start) {
  const line = [...start];
  for (let step = (line.at(-1) ?? solution.root).next?.[0]; step; step = step.next?.[0]) line.push(step);
  return line;
}

/** @param {Solution} solution @param {Step[]} line */
function findingsOf(solution, line) {
  return [...solution.whole, ...line.flatMap((step) => step.found ?? [])].map((index) => solution.findings[index]);
}

function weightsToml() {
  const tables = profile.motifs.map((motif) =>
    motif.toml.replace(/^script\.name[^]*|^(\S+) = \S+/gm, (line, key) => {
      const term = motif.terms.find((term) => term.key === key);
      return term ? `${key} = ${term.weight}` : line;
    }),
  );
  return ["# Saved from a krasa report. Give this file to --weights.\n", profile.toml, ...tables].join("\n");
}
