// A game in play. Every change goes through the server, which alone knows the rules.

import { post, successive } from './api.js';
import { lineOf } from './links.js';

/** @typedef {import('./types.js').View} View */
/** @typedef {import('./shelf.js').State} State */
/** @typedef {'person' | 'opponent' | 'opened' | 'other'} Cause */

export class Session {
  /** @type {State} */
  state = { id: '', line: '', notes: [] };
  /** @type {View | undefined} */
  view;
  /** The number of plies on the board, which is fewer than the game's while one looks back. */
  shown = 0;
  /** The language of speech. */
  language = '';
  /** Set from a change until the server has answered it. */
  waiting = false;
  /** Set if the opponent is to move, but the server has refused or gone. */
  stalled = false;
  /** The game that the last new one took the place of. @type {State | undefined} */
  #replaced;

  /**
   * @param {string} game @param {import('./seating.js').Seating} seating @param {import('./shelf.js').Shelf} shelf
   * @param {AbortSignal} signal @param {(view: View, cause: Cause) => void} changed
   */
  constructor(game, seating, shelf, signal, changed) {
    this.game = game;
    this.seating = seating;
    this.shelf = shelf;
    this.next = successive(signal);
    this.changed = changed;
  }

  /** Names a game for the server. @param {Partial<State>} state */
  request({ line, resigned, declared } = this.state) {
    return { game: this.game, language: this.language, line, resigned, declared };
  }

  get lookingBack() {
    return !!this.view && this.shown < this.view.plies.length;
  }

  /** Names the position on the board for the server. */
  get shownRequest() {
    return this.view && this.lookingBack ? this.request({ line: lineOf(this.view, this.shown) }) : this.request();
  }

  /** Names all who have played each side, ending with the one who plays or finished it. */
  get players() {
    return (this.state.finishers ?? this.seating.names).map((last, side) => {
      const names = [
        ...this.state.notes.flatMap(({ mover }, i) =>
          mover !== undefined && this.view?.frames[i].side === side ? [mover] : [],
        ),
        last,
      ];
      const distinct = names.filter((name, i) => names.lastIndexOf(name) === i);
      return distinct.length > 1 ? distinct.map((name) => name || 'a person').join(', then ') : last;
    });
  }

  /** @param {number} plies */
  #personMovesAfter(plies) {
    return !this.seating.opponent || this.view?.frames[plies].side === this.seating.side;
  }

  get opponentToMove() {
    return !!this.view && !this.view.verdict && !this.#personMovesAfter(this.view.plies.length);
  }

  /**
   * The game after some of its plies, with no resignation or claim.
   * @param {View} view @param {number} plies @returns {State}
   */
  #after(view, plies = view.plies.length) {
    return { id: this.state.id, line: lineOf(view, plies), notes: this.state.notes.slice(0, plies) };
  }

  /**
   * Moves in the position on the board. From an earlier one that starts another game, so this one is kept.
   * @param {string} code
   */
  async play(code) {
    const { view, shown, lookingBack } = this;
    if (!view || this.waiting || (this.opponentToMove && !lookingBack)) return;
    const line = lineOf(view, shown, code);
    const notes = [...this.state.notes.slice(0, shown), { mover: this.seating.names[this.seating.side] }];
    await this.enter({ id: lookingBack ? this.shelf.fresh(line).id : this.state.id, line, notes }, 'person');
  }

  /** Starts another game, which Undo takes back. @param {string} line @param {State} replaced */
  async restart(line, replaced = { ...this.state, ...this.seating.choices }) {
    if (replaced.line.includes(' moves ')) this.#replaced = replaced;
    await this.enter(this.shelf.fresh(line));
  }

  /**
   * What Undo leads to: the game before a resignation, or else before the person's last move, or else before a restart.
   */
  get #undone() {
    if (!this.view) return undefined;
    let plies = this.view.plies.length;
    if (this.state.resigned === undefined && !(this.state.declared && this.#personMovesAfter(plies))) {
      do plies--;
      while (plies >= 0 && !this.#personMovesAfter(plies));
    }
    if (plies >= 0) return this.#after(this.view, plies);
    return this.#replaced?.id === this.state.id ? undefined : this.#replaced;
  }

  get canUndo() {
    return !!this.#undone;
  }

  async undo() {
    const state = this.#undone;
    if (state) await this.enter(state, state === this.#replaced ? 'opened' : 'other');
  }

  async resign() {
    const { view, seating } = this;
    if (view && !view.verdict)
      await this.enter(
        { ...this.#after(view), resigned: seating.opponent ? seating.side : view.frames[view.plies.length].side },
        'person',
      );
  }

  async declare() {
    if (this.view) await this.enter({ ...this.#after(this.view), declared: true }, 'person');
  }

  /**
   * Goes to a state, and lets the opponent move if it is its turn. Nothing changes unless the server answers.
   * @param {import('./shelf.js').Kept} state @param {Cause} cause
   */
  async enter(state, cause = 'other') {
    const turn = this.next();
    this.waiting = true;
    /** @type {View} */
    const view = await post('position', this.request(state), turn).catch((error) => {
      if (!turn.aborted) this.#stall();
      throw error;
    });
    if (cause === 'opened') {
      this.seating.restore(state);
      this.#replaced = undefined;
    }
    const { id, resigned, declared } = state;
    const notes = view.plies.map((ply, i) => {
      ply.score = state.notes[i]?.thought?.score ?? ply.score;
      return state.notes[i] ?? {};
    });
    [this.view, this.shown, this.waiting, this.stalled] = [view, view.plies.length, false, false];
    this.state = {
      id,
      line: lineOf(view),
      resigned,
      declared,
      notes,
      finishers: view.verdict ? (state.finishers ?? this.seating.names) : undefined,
    };
    const title = this.players.map((name) => name || 'A person').join(' – ');
    this.state.id = this.shelf.keep({ ...this.state, ...this.seating.choices, title, verdict: view.verdict });
    this.changed(view, cause);
    if (this.opponentToMove) await this.#answer(view, turn);
  }

  /** After a failed request nobody is thinking any more. */
  #stall() {
    [this.waiting, this.stalled] = [false, this.opponentToMove];
    if (this.view && this.stalled) this.changed(this.view, 'other');
  }

  /** @param {View} view @param {AbortSignal} turn */
  async #answer(view, turn) {
    const { opponent, level, side, names } = this.seating;
    /** @type {import('./types.js').Thought} */
    const thought = await post('think', { ...this.request(), opponent, level }, turn).catch((error) => {
      if (!turn.aborted) this.#stall();
      throw error;
    });
    const before = this.#after(view);
    await this.enter(
      thought.declare
        ? { ...before, declared: true }
        : {
            ...before,
            line: lineOf(view, view.plies.length, thought.move),
            notes: [...before.notes, { mover: names[1 - side], thought }],
          },
      'opponent',
    );
  }
}
