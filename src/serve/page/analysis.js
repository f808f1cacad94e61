// Solves and scores the problem in the editor. The verdict comes first, since the score can take longer.

import { make, makeButton } from "../../report/page/dom.js";
import { partsOf } from "../../report/page/model.js";
import { Weights } from "../../report/page/weights.js";
import { sentence } from "../../report/page/words.js";
import { weightOptions, withTitles } from "./choices.js";
import { causeOf } from "./messages.js";
import { inputOf, settingAt } from "./problem.js";
import { SearchSlot } from "./search-slot.js";
import { EMPTY_SETTING, isStudy, problemKey } from "./setting.js";

/** @import { Report } from "../../report/page/model.js" */
/** @import { Study } from "../../report/page/study.js" */
/** @import { Problem, Verdict } from "./problem.js" */
/** @import { Notice, Outcome } from "./search-slot.js" */
/** @import { Setting } from "./setting.js" */

/** The profiles that score play which need not end in mate. */
const OPEN_PLAY_WEIGHTS = ["brilliancy", "study"];

/**
 * The weights that are chosen for a setting, unless they cannot score it, or else those that suit it.
 * @param {Setting} setting
 */
export function scoringOf(setting) {
  const chosen = weightOptions(setting.weights, "problemist");
  const scoresStudies = [...OPEN_PLAY_WEIGHTS, "own"].includes(chosen.weights);
  return isStudy(setting) && !scoresStudies ? weightOptions("", "study") : chosen;
}

/**
 * Whether only its score can tell what its play is, as in a study or a combination.
 * @param {Setting} setting
 */
export function isOpenPlay(setting) {
  return isStudy(setting) || (!setting.stipulation && OPEN_PLAY_WEIGHTS.includes(scoringOf(setting).weights));
}

export class Analysis {
  /** The fullest answer so far to the problem in the editor. @type {?Report} */
  report = null;
  /** What that answer is to. */
  #question = "";

  /**
   * @param {Study} study
   * @param {HTMLElement} progress
   * @param {(verdict: ?Verdict) => void} onAnswer Hears of each answer that is shown, and of a failure as null.
   */
  constructor(study, progress, onAnswer) {
    this.study = study;
    this.slot = new SearchSlot(progress);
    this.onAnswer = onAnswer;
  }

  /** Ends the search, and makes sure that the next request starts it again. */
  pause() {
    if (this.slot.isRunning) this.#question = "";
    this.slot.cancel();
  }

  /**
   * Starts on a problem, unless its answer is there or on its way. Returns whether it does.
   * @param {Problem} problem
   */
  request(problem) {
    const setting = settingAt(problem);
    const question = JSON.stringify([problem.id, problemKey(setting), scoringOf(setting)]);
    if (question === this.#question) return false;
    this.#question = question;
    this.#answer(problem);
    return true;
  }

  /** @param {Problem} problem */
  async #answer(problem) {
    const setting = settingAt(problem);
    const fields = { input: inputOf(problem), time: "inf", format: "page" };
    const score = () => this.slot.run("score", { ...fields, ...scoringOf(setting) });
    this.report = null;
    this.study.clear();
    this.study.element.classList.add("stale");
    if (setting.board === EMPTY_SETTING.board) {
      this.slot.cancel();
      return this.#sayInstead("Put men on the board, or paste a problem in any format.");
    }
    try {
      const first = await (isOpenPlay(setting) ? score() : this.slot.run("solve", { ...fields, tree: true }));
      if (first.stopped) return this.#sayInstead("Stopped before it was settled.", problem);
      /** @type {Report} */
      const report = JSON.parse(first.output);
      this.#show(report, first.notices);
      const isSolved = partsOf(report.entries[0]).some(({ keys }) => keys.length);
      if (isSolved && !isOpenPlay(setting)) this.#addScore(await score());
    } catch (error) {
      if (causeOf(error)) this.#sayInstead(causeOf(error), problem);
    }
  }

  /**
   * @param {Report} report
   * @param {Notice[]} notices
   */
  #show(report, notices) {
    const [entry] = report.entries;
    const warnings = notices.filter(({ kind }) => kind === "warning");
    entry.message &&= withTitles(entry.message);
    this.report = report;
    this.study.refine(entry, new Weights(report.profile));
    this.study.element.classList.remove("stale");
    for (const { cause } of warnings) this.#remark(sentence(withTitles(cause)));
    const sound = entry.sound && entry.twins.every((twin) => twin.sound);
    this.onAnswer({ sound, keys: entry.keys.slice(0, 1) });
  }

  /**
   * Shows the scored answer in the place of the first, unless scoring has failed.
   * @param {Outcome} outcome
   */
  #addScore({ output, notices, stopped }) {
    /** @type {Report} */
    const report = JSON.parse(output);
    const failure = notices.find(({ kind }) => kind === "unanswered");
    const isScored = !stopped && partsOf(report.entries[0]).some(({ beauty }) => beauty);
    if (isScored) this.#show(report, notices);
    else this.#remark(sentence(`it has no score: ${withTitles(failure?.cause ?? "the search was stopped")}`));
  }

  /** @param {string} text */
  #remark(text) {
    this.study.part("verdict").append(make("p", { className: "faint" }, text));
  }

  /**
   * Shows a sentence in the place of an answer.
   * @param {string} text
   * @param {Problem} [problem] The problem to try again with.
   */
  #sayInstead(text, problem) {
    const { study } = this;
    const retry = problem ? makeButton("Try again", () => this.request(problem)) : "";
    this.#question = "";
    this.report = null;
    study.clear();
    study.part("task").textContent = problem ? "Not settled" : "Set up a problem";
    study.part("verdict").replaceChildren(make("p", {}, text, " ", retry));
    for (const name of ["score", "solution", "beauty"]) study.part(name).replaceChildren();
    study.element.classList.remove("stale");
    this.onAnswer(null);
  }
}
