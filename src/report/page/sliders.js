// The panel with a slider for each weight.

import { download, instantiate, make } from "./dom.js";

/** @import { Motif } from "./model.js" */
/** @import { Weights } from "./weights.js" */

/** A weights file takes no larger number. */
const MAX_WEIGHT = 1e9;
/** A slider reaches so many times the largest weight of its motif, and at least `MIN_REACH`. */
const REACH_FACTOR = 3;
const MIN_REACH = 5;

export class Sliders {
  /** @type {?Weights} */
  weights = null;
  /** @type {Motif[]} */
  motifs = [];

  /**
   * @param {() => void} onInput Is called while a slider moves.
   * @param {() => void} onChange Is called when it has come to rest.
   */
  constructor(onInput, onChange) {
    const { element, part } = instantiate("sliders-template");
    this.element = /** @type {HTMLDetailsElement} */ (element);
    this.part = part;
    this.onInput = onInput;
    element.addEventListener("change", onChange);
    part("save").onclick = () => this.weights && download("weights.toml", this.weights.toToml());
    part("reset").onclick = () => {
      if (!this.weights?.isChanged || !confirm("Put every slider back where it was?")) return;
      this.weights.changes = {};
      this.show(this.weights, this.motifs);
      onInput();
      onChange();
    };
  }

  /**
   * @param {Weights} weights
   * @param {Motif[]} motifs Those that get sliders.
   */
  show(weights, motifs) {
    this.weights = weights;
    this.motifs = motifs;
    const groups = motifs.map((motif) => {
      const rows = motif.terms.map((_, index) => this.#row(weights, motif, index));
      return make("fieldset", {}, make("legend", { title: motif.description }, motif.title), ...rows);
    });
    this.part("sliders").replaceChildren(...groups);
  }

  /**
   * The slider and the field for one term.
   * @param {Weights} weights
   * @param {Motif} motif
   * @param {number} index
   */
  #row(weights, motif, index) {
    const term = motif.terms[index];
    const reach = Math.ceil(Math.max(MIN_REACH, ...motif.terms.map(({ weight }) => REACH_FACTOR * Math.abs(weight))));
    const value = `${weights.weight(motif.id, index)}`;
    const name = `${motif.id}.${term.key}`;
    const ariaLabel = term.title;
    const slider = make("input", { type: "range", name, min: -reach, max: reach, step: 0.1, value, ariaLabel });
    const field = make("input", { type: "number", step: "any", value, ariaLabel: `${ariaLabel}, exactly` });
    /**
     * @param {HTMLInputElement} source
     * @param {HTMLInputElement} other
     */
    const follow = (source, other) => {
      if (!(Math.abs(source.valueAsNumber) <= MAX_WEIGHT)) return;
      weights.changes[name] = source.valueAsNumber;
      other.value = `${source.valueAsNumber}`;
      this.onInput();
    };
    slider.oninput = () => follow(slider, field);
    field.oninput = () => follow(field, slider);
    return make("div", { title: term.meaning }, make("span", {}, term.title), slider, field);
  }
}
