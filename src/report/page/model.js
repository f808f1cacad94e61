// The types of a page's data, which `report/html` writes.

/**
 * @typedef {object} Step A move, or at index 0 the diagram.
 * @property {number} parent The index of the step before it.
 * @property {string} uci
 * @property {string} san
 * @property {string} number Such as "2." or "2…".
 * @property {string} edits Each square that changes, with its new man or a dot: "a1.a6R".
 * @property {string} [check] The square of a king in check.
 * @property {number[]} [found] The findings that a line earns by it.
 * @property {number[]} [shows] The findings of the whole problem that the play up to here shows.
 * @property {string} [remark]
 * @property {boolean} [ends] Whether the side to move then has no move.
 * @property {boolean} [right] Whether one who solves may play it, or meets it as the defence.
 * @property {string} [legal] The legal moves, where one who solves is asked for the next.
 */

/**
 * @typedef {object} Finding
 * @property {string} motif
 * @property {number} ply The ply that it belongs to, or 0 for the whole position.
 * @property {string} text
 * @property {[term: number, amount: number][]} amounts
 * @property {string[]} squares
 * @property {string[]} arrows
 * @property {number[]} variations The steps in which the variations that show it end.
 */

/** @typedef {string | [name: string, steps: number[]]} Span Plain words, or the name of a move. */
/** @typedef {{ indent: number, faint: boolean, spans: Span[] }} Line */
/** @typedef {{ title: string, lines: Line[] }} Section */

/**
 * @typedef {object} Beauty
 * @property {number} score
 * @property {?number} percentile
 * @property {string} [peers] What the percentile compares it with. Older pages do not say.
 * @property {number} lines
 * @property {number} scoredLines
 * @property {?string} summary
 * @property {?string} idea
 * @property {Record<string, number[][]>} amounts Each motif's mean amounts, by ply and by term.
 */

/**
 * @typedef {object} PlaceInGame
 * @property {?number} index The game's index in the report, if it is there.
 * @property {number} ply
 * @property {number} move
 * @property {string} outcome
 * @property {string} continuation
 */

/**
 * @typedef {object} Entry A diagram, one of its twins, or a whole game.
 * @property {string} id
 * @property {string} name
 * @property {string} credit
 * @property {string} occasion A game's event, site, round and date.
 * @property {?string} link
 * @property {?string} twin
 * @property {?string} fen
 * @property {boolean} flipped
 * @property {?string} task
 * @property {?string} stipulation
 * @property {boolean} helped
 * @property {?number} mate
 * @property {boolean} open Whether it is a combination or a study.
 * @property {boolean} unproved
 * @property {?boolean} sound
 * @property {string[]} keys
 * @property {string[]} faults
 * @property {?string} message
 * @property {?string} assessment
 * @property {?PlaceInGame} game
 * @property {?Beauty} beauty
 * @property {Section[]} sections The solution comes first, if there is one.
 * @property {Step[]} steps There are none if it has no legal position.
 * @property {Finding[]} findings
 * @property {number[]} whole The findings of the whole position.
 * @property {number} mainLine The step in which the main line ends.
 * @property {boolean} pruned
 * @property {boolean} exhaustive Whether a move that is not marked as right is known to be wrong.
 * @property {Entry[]} twins
 * @property {string} [record] In the workbench, its line of krasa's JSON.
 * @property {Record<string, any>} [setting] In the workbench, what the editor needs.
 */

/** @typedef {{ key: string, title: string, meaning: string, weight: number }} Term */
/** @typedef {{ id: string, title: string, description: string, enabled: boolean, terms: Term[], toml: string }} Motif */
/** @typedef {{ name: string, floor: number, toml: string, motifs: Motif[] }} Profile */

/**
 * @typedef {object} Report
 * @property {number} format
 * @property {number} offered How many entries there were to choose from.
 * @property {boolean} puzzle
 * @property {Profile} profile
 * @property {Entry[]} entries
 * @property {Entry[]} games
 * @property {string} [title]
 * @property {Record<string, number>} [changedWeights] What the sliders start with, by `motif.key`.
 */

/** The version of this data. */
export const FORMAT = 2;

/** The profile of entries that have no score. @type {Profile} */
export const NO_PROFILE = { name: "", floor: 0, toml: "", motifs: [] };

/**
 * An entry and then its twins.
 * @param {Entry} entry
 */
export function partsOf(entry) {
  return [entry, ...entry.twins];
}

/**
 * Whether a reader can solve it on the page.
 * @param {Entry} entry
 */
export function isSolvable(entry) {
  return Boolean(entry.steps[0]?.legal);
}
