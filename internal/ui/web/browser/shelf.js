// The games that this browser keeps. Each has a key of its own, so that no game or tab writes over another.

import { forget, keysFrom, recall, remember } from './storage.js';

/**
 * Who made a ply, and what an engine thought of it.
 * @typedef {{mover?: string, thought?: import('./types.js').Thought}} Note
 */
/**
 * @typedef {object} State
 * @property {string} id
 * @property {string} line
 * @property {number} [resigned]
 * @property {boolean} [declared]
 * @property {Note[]} notes goes by ply.
 * @property {string[]} [finishers] names those who sat at the board when the game ended.
 */
/** @typedef {{side?: string, opponent?: string, level?: string}} Choices */
/** @typedef {State & Choices & {title?: string, verdict?: string, updated?: number}} Kept */

const mostGames = 50;

/** @param {State} state */
const course = (state) => [state.line, state.resigned, !!state.declared].join();

/** @param {State} state */
const begun = (state) => state.line.includes(' ') || state.resigned !== undefined;

export class Shelf {
  /** How each game stood when this tab last read or wrote it. @type {Map<string, string>} */
  #known = new Map();
  /** Set while the browser refuses to store games. */
  full = false;

  /** @param {string} game */
  constructor(game) {
    this.prefix = `play.${game}`;
  }

  /** @param {string} line @returns {State} */
  fresh(line) {
    return { id: `${this.prefix}.${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`, line, notes: [] };
  }

  /** @param {string} id @returns {Kept} */
  #read(id) {
    const { line = '', resigned, declared, story = '{}', ...choices } = recall(id);
    return {
      id,
      line,
      resigned: resigned ? Number(resigned) : undefined,
      declared: !!declared,
      notes: [],
      ...choices,
      ...JSON.parse(story),
    };
  }

  #all() {
    return keysFrom(this.prefix)
      .map((id) => this.#read(id))
      .sort((a, b) => (b.updated ?? 0) - (a.updated ?? 0));
  }

  /** Lists the games in which something has happened, the latest first. */
  list() {
    return this.#all().filter(begun);
  }

  /** Takes up a game, or the latest one if there is no such game. @param {string | null} id */
  take(id) {
    const all = this.#all();
    const kept = all.find((other) => other.id === id) ?? all.at(0);
    if (kept) this.#known.set(kept.id, course(kept));
    return kept;
  }

  /** Stores a game and returns its ID, which is a new one if another tab has played on in it. @param {Kept} kept */
  keep(kept) {
    const { id: wanted, line, resigned, declared, side = '', opponent = '', level = '', ...story } = kept;
    const stored = this.#read(wanted);
    const contested = begun(stored) && ![this.#known.get(wanted), course(kept)].includes(course(stored));
    const id = contested ? this.fresh(line).id : wanted;
    this.full = !remember(id, {
      line,
      resigned: String(resigned ?? ''),
      declared: declared ? 'yes' : '',
      side,
      opponent,
      level,
      story: JSON.stringify({ ...story, updated: Date.now() }),
    });
    if (!this.full) this.#known.set(id, course(kept));
    const others = this.#all().filter((other) => other.id !== id);
    for (const other of [...others.filter((o) => !begun(o)), ...others.filter(begun).slice(mostGames - 1)])
      forget(other.id);
    return id;
  }
}
