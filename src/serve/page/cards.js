// How the library and the first screen show each kind of item.

import { counted } from "../../report/page/words.js";
import { linkToItem } from "./items.js";
import { dateText, faint, makeOffer, strong } from "./offers.js";
import { settingAt, titleOf } from "./problem.js";

/** @import { Item, Kind } from "./items.js" */
/** @import { Stored } from "./store.js" */

/** @typedef {{ title: string, lines: string[], fen?: string, hiddenWords?: string[] }} Card */

/** A card shows so many characters of the notes. */
const NOTES_SHOWN = 90;

/** @param {{ moves: string[] }} game */
const movesPlayed = ({ moves }) => counted(Math.ceil(moves.length / 2), "move");

/** @type {{ [K in Kind]: (item: Item<K>) => Card }} */
const CARDS = {
  problem(problem) {
    const setting = settingAt(problem);
    const { board, stipulation, authors, source, date, notes, title } = setting;
    const sound = problem.history[problem.now].verdict?.sound;
    const verdict = typeof sound === "boolean" ? (sound ? "sound" : "unsound") : "";
    const facts = [title && stipulation, verdict, problem.collection && `in ${problem.collection}`];
    const excerpt = notes.length > NOTES_SHOWN ? `${notes.slice(0, NOTES_SHOWN)}…` : notes;
    return {
      fen: board,
      title: titleOf(setting),
      lines: [[title && authors, source, date].filter(Boolean).join(", "), facts.filter(Boolean).join(" · "), excerpt],
      hiddenWords: [board, notes, ...Object.values(problem.fields)],
    };
  },
  run: ({ title, summary, fen }) => ({ title, lines: [summary], fen: fen || undefined }),
  scheme: ({ board, form }) => ({ title: `A scheme for ${form.stipulation || "#2"}`, lines: [form.play], fen: board }),
  worksheet: ({ title, exercises }) => ({
    title: title || "Worksheet",
    lines: [counted(exercises.length, "position")],
    fen: exercises[0]?.fen,
  }),
  game: (game) => ({
    title: `A game as ${game.side === "w" ? "White" : "Black"}`,
    lines: [`${movesPlayed(game)}, at strength ${game.level}`],
  }),
  banqi: (game) => ({ title: "A game of dark chess", lines: [`${movesPlayed(game)}, at strength ${game.level}`] }),
  taste: ({ title, preferences, scoring }) => ({
    title: title || "My taste",
    lines: [scoring.set.length ? "Weights to use" : "No weights yet", `${counted(preferences.length, "pair")} judged`],
  }),
  script: ({ title, script }) => ({ title: title || "A script", lines: [], hiddenWords: [script] }),
};

/**
 * What is shown of an item, or undefined if it is of no kind that is shown.
 * @param {Stored} item
 * @returns {Card | undefined}
 */
export function cardOf(item) {
  return /** @type {Record<string, (item: any) => Card>} */ (CARDS)[item.kind]?.(item);
}

/**
 * The list item that leads to an item.
 * @param {Stored} item
 * @param {Card} card
 */
export function makeCard(item, { title, lines, fen }) {
  const remark = item.isCopy ? "A copy, kept from being overwritten" : "";
  return makeOffer(fen ?? null, linkToItem(item), [strong(title), ...lines, remark, faint(dateText(item.changed))]);
}
