// The versions of the problem in the editor: the steps of its history that are worth going back to.

import { byId } from "../../report/page/dom.js";
import { fill, onSubmit, valuesOf } from "./forms.js";
import { dateText, faint, makeOffer, strong } from "./offers.js";
import { edited, settingAt } from "./problem.js";
import { DETAILS, EMPTY_SETTING, problemKey } from "./setting.js";

/** @import { OpenItem } from "./items.js" */
/** @import { Problem, Verdict } from "./problem.js" */
/** @import { Setting } from "./setting.js" */

/**
 * The versions, the latest first: the steps that the user has named, those that an undo has left
 * behind, the first, and one of each setting that was sound.
 * @param {Problem} problem
 */
function versionsOf(problem) {
  const { history, now } = problem;
  const parents = new Set(history.map(({ parent }) => parent));
  const seen = new Set([problemKey(settingAt(problem))]);
  const versions = [];
  for (const [index, { name, verdict, time }] of [...history.entries()].reverse()) {
    const isLeftBehind = !parents.has(index) && index !== now;
    if (!name && !isLeftBehind && !verdict?.sound && index > 0) continue;
    const setting = settingAt(problem, index);
    const isNew = !seen.has(problemKey(setting)) && setting.board !== EMPTY_SETTING.board;
    seen.add(problemKey(setting));
    const reason = isLeftBehind ? "Left by an undo" : index === 0 ? "The first setting" : "An earlier setting";
    if (name || isLeftBehind || isNew) versions.push({ setting, title: name ?? reason, verdict, time });
  }
  return versions;
}

/** @param {Verdict | undefined} verdict */
function verdictWords(verdict) {
  if (verdict?.sound) return `Sound, with the key ${verdict.keys[0]}`;
  return verdict?.sound === false ? "Unsound" : "";
}

export class Versions {
  /** @param {OpenItem<"problem">} opened */
  constructor(opened) {
    const form = byId("keep-version");
    this.opened = opened;
    onSubmit("keep-version", () => {
      this.#name(valuesOf(form).version.trim() || "A kept version");
      fill(form, { version: "" });
    });
  }

  /** Lists them, if their tab is open. Each shows the details in which it differs from the present setting. */
  draw() {
    if (!byId("versions-panel").checkVisibility()) return;
    const now = settingAt(this.opened.item);
    const offers = versionsOf(this.opened.item).map(({ setting, title, verdict, time }) => {
      const facts = [setting.stipulation, verdictWords(verdict)].filter(Boolean).join(" · ");
      const details = DETAILS.filter((name) => setting[name] !== now[name]).map((name) => setting[name]);
      const lines = [strong(title), facts, ...details, faint(dateText(time))];
      return makeOffer(setting.board, () => this.#goBackTo(setting), lines);
    });
    byId("versions").replaceChildren(...offers);
  }

  /** @param {string} name What the present step is to be called. */
  #name(name) {
    const { history, now } = this.opened.item;
    this.opened.update({ history: history.with(now, { ...history[now], name }) });
  }

  /**
   * Makes an earlier setting the present one. The present details stay, unless they are all that differs.
   * @param {Setting} old
   */
  #goBackTo(old) {
    const { opened } = this;
    const now = settingAt(opened.item);
    const isSameProblem = problemKey(old) === problemKey(now);
    const kept = DETAILS.filter((name) => (isSameProblem ? !old[name] : now[name]));
    const changes = { ...old, ...Object.fromEntries(kept.map((name) => [name, now[name]])) };
    if (!edited(opened.item, changes)) return;
    this.#name(opened.item.history[opened.item.now].name ?? "Before going back");
    opened.update(edited(opened.item, changes) ?? {});
    // The card that had the focus is gone. A field would open a phone's keyboard.
    byId("keep-version").querySelector("button")?.focus({ preventScroll: true });
  }
}
