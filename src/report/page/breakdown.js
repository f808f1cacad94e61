// The chart and the tables that show where a score comes from.

import { make } from "./dom.js";
import { pointsLabel, rounded, sum } from "./weights.js";

/** @import { Beauty } from "./model.js" */
/** @import { PlayTree } from "./play-tree.js" */
/** @import { Weights } from "./weights.js" */

/** @typedef {[title: string, pointsByPly: number[]]} Row The points of the whole position come first. */

/**
 * A heading and a table, with a row for each motif and a column for each ply.
 * @param {string} title
 * @param {string[]} plies
 * @param {Row[]} rows
 */
function pointsTable(title, plies, rows) {
  const columns = ["position", ...plies].map((name, ply) => ({ name, ply }));
  const totals = columns.map(({ ply }) => sum(rows.map(([, points]) => points[ply] ?? 0)));
  if (rows.every(([, points]) => !points[0])) columns.shift();
  const cell = (/** @type {number | undefined} */ points) => make("td", {}, points ? rounded(points) : "·");
  const row = (/** @type {Row} */ [name, points]) =>
    make("tr", {}, make("th", {}, name), ...columns.map(({ ply }) => cell(points[ply])), cell(sum(points)));
  const headings = ["motif", ...columns.map(({ name }) => name), "total"].map((name) => make("th", {}, name));
  const body = make("tbody", {}, ...rows.map(row), row(["Total", totals]));
  const table = make("table", {}, make("thead", {}, make("tr", {}, ...headings)), body);
  return [
    make("h2", {}, title),
    make("div", { className: "scroll", tabIndex: 0, role: "region", ariaLabel: title }, table),
  ];
}

/**
 * A bar for each motif, and a word on the floor if the score rests on it.
 * @param {Beauty} beauty
 * @param {Weights} weights
 */
function chart(beauty, weights) {
  const shares = weights.pointsByMotif(beauty).sort(([, a], [, b]) => b - a);
  const longest = Math.max(...shares.map(([, points]) => Math.abs(points)), Number.MIN_VALUE);
  const bars = shares.flatMap(([id, points]) => {
    const bar = make("div", { className: points < 0 ? "bar minus" : "bar" });
    bar.style.width = `${(100 * Math.abs(points)) / longest}%`;
    const title = weights.motifs.get(id)?.description ?? "";
    return [make("span", { title }, weights.titleOf(id)), bar, pointsLabel(points, "+")];
  });
  const total = sum(shares.map(([, points]) => points));
  const { floor, name } = weights.profile;
  const onFloor = `These add up to ${rounded(total)}, but the weights allow no score below ${rounded(floor)}.`;
  return [
    make("h2", {}, "Where the score comes from"),
    make("div", { className: "chart" }, ...bars),
    make("p", { className: "faint" }, `By the ${name} weights. `, total < floor ? onFloor : ""),
  ];
}

/**
 * The table of each motif's mean points, if the solution has several lines.
 * @param {Beauty} beauty
 * @param {Weights} weights
 */
function meansTable({ amounts, lines, scoredLines }, weights) {
  if (lines <= 1) return [];
  /** @type {Row[]} */
  const rows = Object.entries(amounts).map(([id, plies]) => [
    weights.titleOf(id),
    plies.map((ofPly) => weights.price(id, ofPly)),
  ]);
  const length = Math.max(1, ...rows.map(([, points]) => points.length)) - 1;
  const plies = Array.from({ length }, (_, index) => `ply ${index + 1}`);
  return pointsTable(`Mean over the ${scoredLines} longest of ${lines} lines`, plies, rows);
}

/**
 * The table of the main line's points.
 * @param {PlayTree} tree
 * @param {Weights} weights
 */
function mainLineTable(tree, weights) {
  const { findings, whole, mainLine } = tree.entry;
  const line = tree.pathTo(mainLine);
  const found = [...whole.map((index) => findings[index]), ...tree.findingsOf(line)];
  /** @type {Map<string, number[]>} */
  const points = new Map();
  for (const finding of found) {
    const byPly = points.get(finding.motif) ?? Array(line.length + 1).fill(0);
    byPly[finding.ply] += weights.pointsOf(finding);
    points.set(finding.motif, byPly);
  }
  const plies = line.map((step) => tree.steps[step].san);
  return pointsTable(
    "The main line",
    plies,
    [...points].map(([id, byPly]) => [weights.titleOf(id), byPly]),
  );
}

/**
 * The chart of an entry's score, and the tables behind it.
 * @param {PlayTree} tree
 * @param {Beauty} beauty
 * @param {Weights} weights
 */
export function breakdown(tree, beauty, weights) {
  const tables = [...meansTable(beauty, weights), ...mainLineTable(tree, weights)];
  return [...chart(beauty, weights), make("div", { className: "tables" }, ...tables)];
}
