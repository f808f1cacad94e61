// Turns the report that release 2 kept of its last results into today's format.

import { FORMAT } from "../../report/page/model.js";
import { motifTitle } from "./choices.js";
import { parseFen } from "./setting.js";

/** @import { Entry, Line, Report, Step } from "../../report/page/model.js" */

/** @typedef {{ uci: string, san: string, edits: string, found?: number[], ends?: boolean, next?: OldStep[] }} OldStep */

/** @returns {Entry} */
export function blankEntry() {
  return {
    id: "",
    name: "",
    credit: "",
    occasion: "",
    link: null,
    twin: null,
    fen: null,
    flipped: false,
    task: null,
    stipulation: null,
    helped: false,
    mate: null,
    open: false,
    unproved: false,
    sound: null,
    keys: [],
    faults: [],
    message: null,
    assessment: null,
    game: null,
    beauty: null,
    sections: [],
    steps: [],
    findings: [],
    whole: [],
    mainLine: 0,
    pruned: false,
    exhaustive: false,
    twins: [],
  };
}

/**
 * @param {string} text
 * @returns {Line}
 */
export function upgradedLine(text) {
  return { indent: Math.max(0, text.search(/\S/)), faint: false, spans: [text.trim()] };
}

/**
 * The nested steps as a list. The first move at each turn was the main line's.
 * @param {OldStep} root
 * @param {number} firstPly Twice the number of the first move, plus 1 if it was written with an ellipsis.
 */
function listedSteps(root, firstPly) {
  /** @type {Step[]} */
  const steps = [];
  let mainLine = 0;
  /** @type {(step: OldStep, parent: number, ply: number, isMain: boolean) => void} */
  const add = ({ uci, san, edits, found, ends, next = [] }, parent, ply, isMain) => {
    const index = steps.push({ parent, uci, san, edits, found, ends, number: `${ply >> 1}${ply % 2 ? "…" : "."}` }) - 1;
    if (isMain) mainLine = index;
    next.forEach((reply, place) => add(reply, index, ply + 1, isMain && place === 0));
  };
  add(root, 0, firstPly - 1, true);
  return { steps, mainLine };
}

/** @param {any} solution */
function upgradedPlay({
  root,
  firstPly,
  findings,
  whole,
  pruned,
  score,
  percentile,
  lines,
  scoredLines,
  summary,
  amounts,
}) {
  /** @param {[string, number, string, [number, number][], string[], string[]]} finding */
  const upgraded = ([motif, ply, text, amounts, squares, arrows]) => ({
    motif,
    ply,
    text,
    amounts,
    squares,
    arrows,
    variations: [],
  });
  return {
    ...listedSteps(root, firstPly),
    findings: findings.map(upgraded),
    whole,
    pruned,
    beauty: { score, percentile, lines, scoredLines, summary, amounts, idea: null },
  };
}

/**
 * @param {any} old
 * @param {Map<string, string>} records The line of JSON for each position.
 * @returns {Entry}
 */
function upgradedEntry({ solution, sections, outcome, move, story, ...same }, records) {
  const { fen, stipulation, name, credit } = same;
  /** @type {[string, string[]][]} */
  const printed = [...sections, ...(story.length ? [["In the game", story]] : [])];
  printed.sort(([a], [b]) => Number(b === "Solution") - Number(a === "Solution"));
  return {
    ...blankEntry(),
    ...same,
    ...(solution ? upgradedPlay(solution) : {}),
    sections: printed.map(([title, lines]) => ({ title, lines: lines.map(upgradedLine) })),
    game: outcome ? { index: null, ply: 0, move, outcome: `the outcome was “${outcome}”`, continuation: "" } : null,
    record: records.get(fen),
    setting: fen
      ? { ...parseFen(fen, stipulation ?? ""), stipulation: stipulation ?? "", title: name, source: credit }
      : undefined,
  };
}

/**
 * @param {any} old
 * @param {string[]} records The JSON that it was made of, if it was.
 * @returns {Report}
 */
export function upgradedReport({ offered, profile, entries }, records) {
  const byFen = new Map(records.map((line) => [JSON.parse(line).fen, line]));
  // Motifs and terms had no titles.
  const motifs = profile.motifs.map((/** @type {any} */ motif) => ({
    title: motifTitle(motif.id),
    ...motif,
    terms: motif.terms.map((/** @type {any} */ term) => ({ title: term.key, ...term })),
  }));
  const upgraded = entries.map((/** @type {any} */ entry) => upgradedEntry(entry, byFen));
  return { format: FORMAT, offered, puzzle: false, profile: { ...profile, motifs }, entries: upgraded, games: [] };
}
