// A game's moves, with buttons that step through them.

import { button, h, refill, set } from './dom.js';

export class MoveList {
  #at = 0;
  #length = 0;

  /** @param {import('./types.js').Game} game @param {(plies: number) => unknown} go */
  constructor(game, go) {
    this.game = game;
    this.go = go;
    this.element = h('div', { class: 'moves', role: 'group', 'aria-label': 'Moves' });
    /** They go with the board, so that a phone shows both at once. */
    this.steps = h(
      'div',
      { class: 'steps' },
      button('«', () => this.step(-Infinity), { 'aria-label': 'First position' }),
      button('‹', () => this.step(-1), { 'aria-label': 'Previous move' }),
      button('›', () => this.step(1), { 'aria-label': 'Next move' }),
      button('»', () => this.step(Infinity), { 'aria-label': 'Last position' }),
    );
  }

  /** @param {number} plies */
  step(plies) {
    this.go(Math.max(0, Math.min(this.#at + plies, this.#length)));
  }

  /** Steps with the arrow keys, wherever they have no other use. @param {AbortSignal} signal */
  listen(signal) {
    /** @type {Record<string, number | undefined>} */
    const keys = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
    addEventListener(
      'keydown',
      (event) => {
        const plies = keys[event.key];
        const taken =
          event.target instanceof Element && event.target.closest('input, select, textarea, dialog, [role=grid]');
        if (!plies || taken || event.altKey || event.metaKey) return;
        event.preventDefault();
        this.step(plies);
      },
      { signal },
    );
  }

  /** @param {import('./types.js').View} view @param {number} at is the number of plies shown on the board. */
  show(view, at) {
    [this.#at, this.#length] = [at, view.plies.length];
    const offset = view.frames[0].side;
    const buttons = view.plies.map((ply, i) => {
      const side = view.frames[i].side;
      const paired = side === 0 || i === 0 ? `${Math.floor((i + offset) / 2) + view.firstNumber}.` : '';
      const element = button(
        h('i', {}, this.game.numbersPlies ? String(i + view.firstNumber) : paired),
        () => this.go(i + 1),
        { class: `by-${side}`, 'data-key': i },
      );
      element.append(h('span', {}, ply.text), h('small', {}, ply.book ? 'book' : ply.score?.text));
      set(element, { 'aria-current': i + 1 === at && 'step', tabindex: i + 1 === Math.max(at, 1) ? 0 : -1 });
      return element;
    });
    refill(this.element, ...buttons, !buttons.length && h('p', { class: 'muted' }, 'No moves yet.'));
    this.element.scrollTop = at ? buttons[at - 1].offsetTop - 2 * buttons[at - 1].offsetHeight : 0;
  }
}
