// A board for any position: pasted, set up, or reached by moves. The pages that study a position share it.

import { aside, post, successive } from './api.js';
import { Board } from './board.js';
import { gameChooser } from './chooser.js';
import { attempt, button, card, field, fill, h, set } from './dom.js';
import { Editor } from './editor.js';
import { capital } from './format.js';
import { addressKeeper, lineOf, pageLink } from './links.js';
import { MoveInput } from './moveinput.js';
import { MoveList } from './movelist.js';

/** @typedef {import('./types.js').View} View */
/**
 * @typedef {object} Study
 * @property {string} page
 * @property {string} title
 * @property {string} purpose
 * @property {Record<string, [string, HTMLInputElement | HTMLSelectElement]>} settings has a label and a control for
 * each name in the address.
 * @property {(view: View, signal: AbortSignal) => Promise<unknown>} examine fills the findings for the position at the
 * end of a view.
 */

export class Explorer {
  findings = h('div', { id: 'findings', class: 'stack' });
  #text = h('textarea', { id: 'position', rows: 2, spellcheck: 'false', autocapitalize: 'off' });
  #onwards = h('a', { class: 'button small' }, 'Play from here');
  /** The whole line, of which the board shows so many plies. @type {View | undefined} */
  #view;
  #at = 0;

  /** @param {import('./types.js').Visit} visit @param {import('./types.js').Game} game @param {Study} study */
  constructor(visit, game, study) {
    this.visit = visit;
    this.game = game;
    this.study = study;
    this.next = successive(visit.signal);
    this.keepAddress = addressKeeper(visit.signal);
    this.moves = new MoveList(game, (plies) => this.#load(this.#view ? lineOf(this.#view) : '', plies));
    this.board = new Board(game, this.moves.steps);
    this.input = new MoveInput(this.board, (move) => this.play(move));
    this.editor = new Editor(this.board, (position) =>
      this.#load(position ?? this.#line, position ? Infinity : this.#at),
    );
  }

  /** Lays out the page, and shows what its address names. */
  async open() {
    const {
      game,
      study,
      visit: { main, games, query, signal },
    } = this;
    const form = h(
      'form',
      { class: 'stack' },
      field('Position, moves or a pasted game', this.#text),
      h(
        'div',
        { class: 'row' },
        h('button', { class: 'primary small' }, 'Show'),
        game.canSetUp && button('Set up', () => this.#edit(), { id: 'setup', class: 'small' }),
        button('Flip', () => this.#flip(), { id: 'flip', class: 'small' }),
        this.#onwards,
      ),
    );
    form.addEventListener('submit', (event) => {
      event.preventDefault();
      this.#load(this.#text.value);
    });
    for (const [name, [, control]] of Object.entries(study.settings)) {
      // A select that lacks the value is left with none, which is a fault like any other.
      control.value = query.get(name) ?? control.value;
      set(control, { id: name, required: true });
      control.addEventListener('change', () => this.refresh());
    }
    this.moves.listen(signal);
    fill(
      main,
      h(
        'div',
        { class: 'table study' },
        h(
          'header',
          {},
          h(
            'div',
            { class: 'title' },
            h('h1', {}, study.title),
            h('p', { class: 'muted' }, study.purpose),
            gameChooser(games, game, study.page),
          ),
        ),
        this.board.element,
        h(
          'div',
          { class: 'stack' },
          h(
            'div',
            { class: 'fields' },
            ...Object.values(study.settings).map(([label, control]) => field(label, control)),
          ),
          this.findings,
        ),
        card('', form, this.moves.element),
      ),
    );
    const plies = Number.parseInt(query.get('ply') ?? '');
    await this.#load(query.get('line') ?? '', plies >= 0 ? plies : Infinity);
  }

  get #line() {
    return this.#view ? lineOf(this.#view) : this.#text.value;
  }

  /** Examines the position again. */
  refresh() {
    return this.#load(this.#line, this.#at);
  }

  /** @param {import('./types.js').Move[]} moves are played from the position on the board. */
  play(...moves) {
    return this.#view && this.#load(lineOf(this.#view, this.#at, ...moves.map((move) => move.code)));
  }

  #flip() {
    this.board.face(1 - this.board.viewer);
    if (!this.editor.active) this.input.allow();
  }

  /** Ends all work on the last position, and takes away what was found. */
  #clear() {
    this.editor.close();
    this.input.allow([]);
    this.board.mark([]);
    // The page must not shrink and jump while it waits.
    this.findings.style.minHeight = `${this.findings.offsetHeight}px`;
    fill(this.findings);
    return this.next();
  }

  async #edit() {
    const turn = this.#clear();
    /** @type {View} */
    const start = await post('position', { game: this.game.name }, turn);
    this.board.element.classList.remove('stale');
    fill(
      this.findings,
      this.editor.open(this.board.shown?.frame ?? start.frames[0], start.frames[0], turn),
    ).style.minHeight = '';
    this.board.element.scrollIntoView({ block: 'nearest' });
  }

  /** @param {string} text @param {number} plies */
  #load(text, plies = Infinity) {
    return attempt(async () => {
      const turn = this.#clear();
      try {
        const shown = await this.#place(text, plies, turn);
        const [label, control] = Object.values(this.study.settings).find(([, c]) => !c.validity.valid) ?? [];
        if (control instanceof HTMLSelectElement) throw new Error(`${label}: choose one from the list.`);
        if (control) throw new Error(`${label}: give a whole number from ${control.min} to ${control.max}.`);
        if (shown.verdict) fill(this.findings, h('p', { class: 'notice' }, `${shown.verdict}.`));
        else await this.study.examine(shown, turn);
      } catch (error) {
        if (turn.aborted || !(error instanceof Error) || error instanceof TypeError) throw error;
        const fault = h('p', { id: 'fault', class: 'notice bad', role: 'alert' }, capital(error.message));
        fill(this.findings, fault).style.minHeight = '';
        fault.scrollIntoView({ block: 'nearest' });
      }
      this.findings.style.minHeight = '';
    });
  }

  /**
   * Puts a position on the board, and returns the game up to it.
   * @param {string} text @param {number} plies @param {AbortSignal} turn
   */
  async #place(text, plies, turn) {
    const game = this.game.name;
    /** @type {View} */
    const view = await post('position', { game, line: text }, turn).catch((error) => this.#refuse(text, error, turn));
    const at = Math.min(plies, view.plies.length);
    /** @type {View} */
    const shown = at === view.plies.length ? view : await post('position', { game, line: lineOf(view, at) }, turn);
    [this.#view, this.#at, this.#text.value] = [view, at, lineOf(view)];
    const settings = Object.fromEntries(
      Object.entries(this.study.settings).map(([name, [, control]]) => [name, control.value]),
    );
    this.keepAddress(pageLink(this.study.page, { game, line: lineOf(view), ply: String(at), ...settings }));
    this.#onwards.href = pageLink('play', { game, line: lineOf(shown) });
    this.board.element.classList.remove('stale');
    this.board.show(view.frames[at], view.plies[at - 1]);
    this.input.allow(shown.legal);
    this.moves.show(view, at);
    return shown;
  }

  /**
   * A position of another game leads to that game's board.
   * @param {string} line @param {unknown} error @param {AbortSignal} turn @returns {Promise<never>}
   */
  async #refuse(line, error, turn) {
    for (const { name } of this.visit.games.filter((other) => other !== this.game)) {
      if (!(await aside('position', { game: name, line }, turn).catch(() => false))) continue;
      this.next();
      location.replace(pageLink(this.study.page, { game: name, line }));
    }
    turn.throwIfAborted();
    this.#text.value = line;
    this.board.element.classList.add('stale');
    throw error;
  }
}
