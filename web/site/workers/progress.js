// Makes one stream of events of those that the shards of a job send.

import { jsonLines } from "./messages.js";

/** @typedef {{ records: number, share: ?number, searched: ?number }} Progress */

export class EventMerger {
  /** The latest progress of each shard. @type {Progress[]} */
  #latest = [];
  /** The standing of the best problem that has been composed so far. */
  #best = { tier: Infinity, score: -Infinity };

  /** @param {(event: any) => void} onEvent Hears of all but the progress. */
  constructor(onEvent) {
    this.onEvent = onEvent;
  }

  /**
   * @param {number} shard
   * @param {string} events Lines of JSON. The last is the shard's progress.
   */
  add(shard, events) {
    const parsed = jsonLines(events);
    this.#latest[shard] = parsed.pop();
    for (const event of parsed) {
      if (event.found && !this.#isBest(event)) continue;
      if (event.found) this.#best = event;
      this.onEvent(event);
    }
  }

  /**
   * Whether the best problem of one shard is the best of all.
   * @param {{ tier: number, score: number }} found
   */
  #isBest({ tier, score }) {
    return tier === this.#best.tier ? score > this.#best.score : tier < this.#best.tier;
  }

  /** The progress of the whole job, which is as far as its slowest shard. @returns {Progress} */
  get progress() {
    const shards = this.#latest.filter(Boolean);
    const least = (/** @type {(?number)[]} */ values) => {
      const known = values.filter((value) => value !== null);
      return known.length ? Math.min(...known) : null;
    };
    return {
      records: shards.reduce((total, { records }) => total + records, 0),
      share: least(shards.map(({ share }) => share)),
      searched: least(shards.map(({ searched }) => searched)),
    };
  }
}
