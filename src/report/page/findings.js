// Lists what the motifs have found.

import { breakdown } from "./breakdown.js";
import { make, makeButton } from "./dom.js";
import { DIAGRAM } from "./play-tree.js";
import { pointsLabel } from "./weights.js";

/** @import { Finding } from "./model.js" */
/** @import { PlayTree } from "./play-tree.js" */
/** @import { Weights } from "./weights.js" */

/**
 * A finding with its points and its motif, as far as the weights know them.
 * @param {Finding} finding
 * @param {Weights} weights
 */
export function findingText(finding, weights) {
  if (!weights.motifs.has(finding.motif)) return make("span", {}, finding.text);
  const words = make("span", {}, make("b", {}, weights.titleOf(finding.motif)), " ", finding.text);
  return make("span", { className: "finding" }, pointsLabel(weights.pointsOf(finding), "+"), words);
}

/**
 * The findings of a part's whole position, and the sources of its score.
 * @param {PlayTree} tree
 * @param {Weights} weights
 * @param {(finding: Finding, step: number) => void} onPick Hears of a finding, or a variation of it, that is clicked.
 */
export function beautyPanel(tree, weights, onPick) {
  const { beauty, whole, findings, twin } = tree.entry;
  if (!beauty && !whole.length) return [];
  const items = whole.map((index) => {
    const finding = findings[index];
    const words = makeButton(findingText(finding, weights), () => onPick(finding, DIAGRAM));
    const variations = finding.variations.map((step) =>
      makeButton(tree.textOf(step), () => onPick(finding, step), { className: "move" }),
    );
    return make("li", {}, words, variations.length ? make("p", { className: "variations" }, ...variations) : "");
  });
  return [
    twin ? make("h2", { className: "twin" }, twin) : "",
    beauty?.summary ? make("p", {}, beauty.summary) : "",
    make("ul", { className: "findings" }, ...items),
    ...(beauty ? breakdown(tree, beauty, weights) : []),
  ];
}
