// Searches for better settings of the problem in the editor, and offers each as a diagram.

import { byId, make } from "../../report/page/dom.js";
import { pointsLabel } from "../../report/page/weights.js";
import { sentence } from "../../report/page/words.js";
import { scoringOf } from "./analysis.js";
import { motifTitle, withTitles } from "./choices.js";
import { makeOffer, strong } from "./offers.js";
import { inputOf, lastSoundKey, settingAt } from "./problem.js";
import { SearchSlot } from "./search-slot.js";
import { jsonLines } from "./requests.js";
import { parseFen } from "./setting.js";

/** @import { Entry } from "../../report/page/model.js" */
/** @import { Problem } from "./problem.js" */
/** @import { Setting } from "./setting.js" */

/**
 * @typedef {object} Suggestion
 * @property {string} fen
 * @property {string[]} edits
 * @property {string[]} effects
 * @property {string[]} keys
 * @property {number} score
 * @property {boolean} [transformed] Whether the board is shifted or mirrored.
 * @property {{ change?: string }[]} [twins] The problem's own, or the one that cures it.
 */

const SECONDS = 3;
const slot = new SearchSlot(byId("improve-progress"));

export function clearSuggestions() {
  slot.cancel();
  byId("suggestions").replaceChildren();
  byId("improve-remark").textContent = "";
}

/**
 * An effect such as "quiet-key +5.0" with the title of its motif. Any other stays as it is.
 * @param {string} effect
 */
function withTitle(effect) {
  return effect.replace(/^\S+(?= [-+][\d.]+$)/, motifTitle);
}

/**
 * The changes that make a setting the suggested one.
 * @param {Setting} setting
 * @param {Suggestion} suggestion
 * @returns {Partial<Setting>}
 */
function changesOf(setting, { fen, keys, transformed, twins = [] }) {
  const changes = twins.flatMap(({ change }) => change || []).join("\n");
  const isCuredByTwin = changes && !setting.twins;
  return {
    ...parseFen(fen, setting.stipulation),
    ...(changes ? { twins: changes } : {}),
    ...(isCuredByTwin ? { solutions: "" } : {}),
    // The author's moves would name the old squares.
    ...(transformed ? { key: setting.key || setting.solution ? keys[0] : "", solution: "" } : {}),
  };
}

/**
 * @param {Problem} problem
 * @param {Entry | undefined} entry Its answer.
 * @param {(changes: Partial<Setting>) => void} apply
 */
export async function suggest(problem, entry, apply) {
  const setting = settingAt(problem);
  // A composer who has just cooked his problem wants to keep the key that it had.
  const earlierKey = lastSoundKey(problem);
  const keepsKey = !setting.key && !setting.solution && entry?.keys.length !== 1 && entry?.keys.includes(earlierKey);
  const input = inputOf(problem, keepsKey ? { key: earlierKey } : {});
  clearSuggestions();
  const { output, stopped } = await slot.run("improve", { input, ...scoringOf(setting), seconds: SECONDS });
  const [record] = jsonLines(output);
  /** @type {Suggestion[]} */
  const suggestions = record?.suggestions ?? [];
  const offers = suggestions.map((suggestion) => {
    const { fen, edits, effects, score } = suggestion;
    const heading = make("span", {}, pointsLabel(score), " ", strong(sentence(edits.join(", and "))));
    return makeOffer(fen, () => apply(changesOf(setting, suggestion)), [
      heading,
      sentence(effects.map(withTitle).join("; ")),
    ]);
  });
  const failure = record?.suggestions ? "no better setting was found" : withTitles(record?.message ?? "");
  const none = stopped ? "Stopped before a better setting was found." : sentence(failure);
  const kept = keepsKey ? `They are sought with the key ${earlierKey}, which it had when it was last sound.` : "";
  byId("improve-remark").textContent = offers.length ? kept : none;
  byId("suggestions").replaceChildren(...offers);
}
