// The bar chart, the tables and the sliders.

import { byId, make } from "./dom.js";
import {
  changedWeights,
  findingsOf,
  meanPoints,
  motifs,
  pointsOf,
  report,
  rounded,
  sum,
  titleOf,
  weight,
} from "./model.js";

/** @import { Section, Solution, Step } from "./model.js" */

/**
 * Points with their sign, as an element.
 * @param {number} points
 */
export function pointsLabel(points) {
  const text = `${points < 0 ? "−" : "+"}${rounded(Math.abs(points))}`;
  return make("span", { className: points < 0 ? "points minus" : "points" }, text);
}

/**
 * A heading and a table, with a row for each motif and a column for each ply.
 * @param {string} title
 * @param {string[]} plies
 * @param {[string, number[]][]} rows
 */
function pointsTable(title, plies, rows) {
  const columns = ["position", ...plies].map((name, ply) => ({ name, ply }));
  if (rows.every(([, points]) => !points[0])) columns.shift();
  const totals = ["position", ...plies].map((_, ply) => sum(rows.map(([, points]) => points[ply] ?? 0)));
  const cell = (/** @type {number | undefined} */ points) => make("td", {}, points ? rounded(points) : "·");
  const row = (/** @type {string} */ name, /** @type {number[]} */ points) =>
    make("tr", {}, make("th", {}, name), ...columns.map(({ ply }) => cell(points[ply])), cell(sum(points)));
  const body = [...rows.map(([id, points]) => row(titleOf(id), points)), row("Total", totals)];
  const head = make("tr", {}, ...["", ...columns.map(({ name }) => name), "total"].map((name) => make("th", {}, name)));
  const table = make("table", {}, make("thead", {}, head), make("tbody", {}, ...body));
  return [
    make("h2", {}, title),
    make("div", { className: "scroll", tabIndex: 0, role: "region", ariaLabel: title }, table),
  ];
}

/**
 * Draws the chart and the tables that show where the score comes from.
 * @param {Solution} solution
 * @param {Step[]} line
 */
export function drawBreakdown(solution, line) {
  const means = meanPoints(solution);
  const shares = means.map(([id, points]) => ({ id, points: sum(points) })).sort((a, b) => b.points - a.points);
  const longest = Math.max(...shares.map(({ points }) => Math.abs(points)), 1e-9);
  byId("chart").replaceChildren(
    ...shares.flatMap(({ id, points }) => {
      const bar = make("div", { className: points < 0 ? "bar minus" : "bar" });
      bar.style.width = `${(100 * Math.abs(points)) / longest}%`;
      return [make("span", { title: motifs.get(id)?.description ?? "" }, titleOf(id)), bar, pointsLabel(points)];
    }),
  );
  const total = sum(shares.map(({ points }) => points));
  const { floor } = report.profile;
  byId("floor").textContent =
    total < floor ? `These add up to ${rounded(total)}, but the weights allow no score below ${rounded(floor)}.` : "";

  const found = findingsOf(solution, line);
  /** @type {[string, number[]][]} */
  const ofLine = [...motifs.keys()]
    .filter((id) => found.some(([motif]) => motif === id))
    .map((id) => [
      id,
      [null, ...line].map((_, at) => sum(found.filter(([motif, ply]) => motif === id && ply === at).map(pointsOf))),
    ]);
  const isMain = line.map((step) => step.uci).join() === solution.mainLine.join();
  const plies = Array.from(
    { length: Math.max(1, ...means.map(([, points]) => points.length)) - 1 },
    (_, i) => `ply ${i + 1}`,
  );
  const title = `Mean over the ${solution.scoredLines} longest of ${solution.lines} lines`;
  byId("tables").replaceChildren(
    ...(solution.lines > 1 ? pointsTable(title, plies, means) : []),
    ...pointsTable(
      isMain ? "The main line" : "This line",
      line.map((step) => step.san),
      ofLine,
    ),
  );
}

/** The motifs that some entry has. */
export function foundMotifs() {
  const ids = new Set(report.entries.flatMap((entry) => Object.keys(entry.solution?.amounts ?? {})));
  return report.profile.motifs.filter(({ id }) => ids.has(id));
}

/**
 * Draws a slider for each weight. Moving one calls `rescore`.
 * @param {() => void} rescore
 */
export function drawSliders(rescore) {
  const shown = new Set([...foundMotifs(), ...report.profile.motifs.filter((motif) => motif.enabled)]);
  byId("sliders").replaceChildren(
    ...[...shown].map((motif) => {
      const reach = Math.ceil(Math.max(5, ...motif.terms.map((term) => 3 * Math.abs(term.weight))));
      const rows = motif.terms.map((term, index) => {
        const value = `${weight(motif.id, index)}`;
        const name = `${motif.id}.${term.key}`;
        const ariaLabel = `${term.title} (${name})`;
        const slider = make("input", {
          type: "range",
          min: `${-reach}`,
          max: `${reach}`,
          step: "0.1",
          value,
          ariaLabel,
        });
        const field = make("input", { type: "number", step: "any", value, ariaLabel: `${ariaLabel}, exactly` });
        for (const [source, other] of [
          [slider, field],
          [field, slider],
        ]) {
          source.addEventListener("input", () => {
            if (!(Math.abs(source.valueAsNumber) <= 1e9)) return;
            changedWeights[name] = source.valueAsNumber;
            other.value = `${source.valueAsNumber}`;
            rescore();
          });
        }
        return make("div", { title: `${name}: ${term.meaning}` }, make("span", {}, term.title), slider, field);
      });
      return make("fieldset", {}, make("legend", { title: motif.description }, motif.title), ...rows);
    }),
  );
}

/**
 * The solution as a problem column prints it.
 * @param {Section[]} sections
 */
export function columnOf(sections) {
  return sections.map(([title, lines]) =>
    make(
      "div",
      {},
      make("h2", {}, title),
      ...lines.map((line) => {
        const row = make("p", {}, line.trimStart());
        row.style.marginLeft = `${line.search(/\S/) / 4}em`;
        return row;
      }),
    ),
  );
}
