// A game in play. Every change goes through the server, which alone knows the rules.

import { post, successive } from './api.js';
import { lineOf } from './links.js';

/** @typedef {import('./types.js').View} View */
/** @typedef {import('./types.js').Thought} Thought */
/** @typedef {{line: string, resigned?: number, declared?: boolean}} State */
/** The opponent is empty if a second person plays. @typedef {{side: number, opponent: string, level: number, language: string}} Seating */

export class Session {
  /** @type {State} */
  state = { line: '' };
  /** @type {View | undefined} */
  view;
  /** What the opponent thought of each of its moves, by ply. @type {(Thought | undefined)[]} */
  thoughts = [];
  /** Set from a change until the server has answered it. */
  waiting = false;
  /** Set if the opponent is to move, but the server has refused or gone. */
  stalled = false;
  /** @type {State | undefined} */
  #replaced;

  /**
   * @param {string} game @param {() => Seating} seating @param {AbortSignal} signal
   * @param {(view: View, cause: 'person' | 'opponent' | 'other') => void} changed
   */
  constructor(game, seating, signal, changed) {
    this.game = game;
    this.seating = seating;
    this.next = successive(signal);
    this.changed = changed;
  }

  /** Names the game for the server. */
  get request() {
    return { game: this.game, language: this.seating().language, ...this.state };
  }

  /** @param {number} plies */
  #personMovesAfter(plies) {
    const { side, opponent } = this.seating();
    return !opponent || this.view?.frames[plies].side === side;
  }

  get opponentToMove() {
    return !!this.view && !this.view.verdict && !this.#personMovesAfter(this.view.plies.length);
  }

  /** @param {string} code */
  async play(code) {
    if (this.view && !this.waiting && !this.opponentToMove) await this.enter({ line: lineOf(this.view, this.view.plies.length, code) }, 'person');
  }

  /** Starts another game, which Undo takes back. @param {string} line */
  async restart(line) {
    if (this.state.line.includes(' moves ')) this.#replaced = this.state;
    await this.enter({ line });
  }

  /** Takes back a resignation, or else all up to the person's last move, or else a restart. */
  async undo() {
    if (!this.view) return;
    let plies = this.view.plies.length;
    if (this.state.resigned === undefined && !(this.state.declared && this.#personMovesAfter(plies))) {
      do plies--; while (plies >= 0 && !this.#personMovesAfter(plies));
    }
    if (plies >= 0) {
      await this.enter({ line: lineOf(this.view, plies) });
    } else if (this.#replaced) {
      const state = this.#replaced;
      [this.#replaced, this.thoughts] = [undefined, []];
      await this.enter(state);
    }
  }

  async resign() {
    const { side, opponent } = this.seating();
    if (this.view && !this.view.verdict) await this.enter({ line: this.state.line, resigned: opponent ? side : this.view.frames[this.view.plies.length].side }, 'person');
  }

  /**
   * Goes to a state, and lets the opponent move if it is its turn.
   * @param {State} state @param {'person' | 'opponent' | 'other'} cause @param {Thought} [thought]
   */
  async enter(state, cause = 'other', thought = undefined) {
    const turn = this.next();
    this.waiting = true;
    /** @type {View} */
    const view = await post('position', { game: this.game, language: this.seating().language, ...state }, turn).finally(() => {
      if (!turn.aborted) this.waiting = false;
    });
    [this.view, this.state, this.stalled] = [view, { ...state, line: lineOf(view) }, false];
    this.thoughts = view.plies.map((_, i) => this.thoughts[i]);
    if (thought?.move) this.thoughts[view.plies.length - 1] = thought;
    view.plies.forEach((ply, i) => { ply.score = this.thoughts[i]?.score ?? ply.score; });
    this.changed(view, cause);
    if (this.opponentToMove) await this.#answer(view, turn);
  }

  /** @param {View} view @param {AbortSignal} turn */
  async #answer(view, turn) {
    const { opponent, level } = this.seating();
    try {
      /** @type {Thought} */
      const thought = await post('think', { ...this.request, opponent, level }, turn);
      const state = thought.declare ? { line: lineOf(view), declared: true } : { line: lineOf(view, view.plies.length, thought.move) };
      await this.enter(state, 'opponent', thought);
    } catch (error) {
      if (this.view === view && !(error instanceof DOMException)) {
        this.stalled = true;
        this.changed(view, 'other');
      }
      throw error;
    }
  }
}
