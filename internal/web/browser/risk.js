// The risk that a person's next move is an error, and the reasons for it.

import { aside, successive } from './api.js';
import { fill, h, offer } from './dom.js';
import { capital, percent } from './format.js';
import { recall, remember } from './storage.js';
import { termRow } from './term.js';

/** @typedef {{probability: number, rating: number, trap?: string, reasons: {feature: string, value: string, logit: number}[]}} Risk */
/** Drop is zero if the game has no model. @typedef {{risk: Risk | null, drop: number, usual: number}} RiskView */

const ratings = Array.from({ length: 9 }, (_, band) => String(1100 + 100 * band));

export class RiskPanel {
  #rating = offer(h('select', { id: 'rating', 'aria-label': 'The rating that the risk is for' }),
    [['', 'Off'], ...ratings.map((rating) => [rating, `Rated ${rating}`])], recall('risk').rating ?? '1500');
  #value = h('strong', { id: 'risk' }, '–');
  #bar = h('i');
  #usual = h('b');
  #reasons = h('div', { id: 'risk-reasons' });
  /** The reasons give hints, so they stay folded until they are asked for. */
  #why = h('details', {}, h('summary', {}, 'Why'), this.#reasons);
  element = h('section', { class: 'card risk', hidden: true },
    h('div', { class: 'gauge' }, h('span', {}, 'Risk of an error'), this.#value, h('span', { class: 'meter' }, this.#bar, this.#usual), this.#rating), this.#why);
  #line = '';

  /** @param {string} game @param {AbortSignal} signal */
  constructor(game, signal) {
    this.game = game;
    this.next = successive(signal);
    this.#rating.addEventListener('change', () => {
      remember('risk', { rating: this.#rating.value });
      this.show(this.#line);
    });
  }

  /** @param {string} line is empty if no person is to move. */
  async show(line) {
    this.#line = line;
    this.#draw(null, '');
    const wanted = !!line && !!this.#rating.value;
    try {
      const turn = this.next();
      // Only the first answer tells whether the game has a model.
      if (!wanted && !this.element.hidden) return;
      /** @type {RiskView} */
      const view = await aside('risk', { game: this.game, line, rating: Number(this.#rating.value) }, turn);
      this.element.hidden = !view.drop;
      this.#usual.style.left = `${100 * view.usual}%`;
      if (wanted) this.#draw(view.risk, `An error loses ${view.drop} points of win percentage or more. The tick is the usual risk, ${percent(view.usual)}. Each feature adds to the log-odds.`);
    } catch (error) {
      if (error instanceof Error && error.name !== 'AbortError') this.#draw(null, error.message);
    }
  }

  /** @param {Risk | null} risk @param {string} note */
  #draw(risk, note) {
    const reasons = risk?.reasons ?? [];
    const widest = Math.max(1, ...reasons.map((reason) => Math.abs(reason.logit)));
    fill(this.#value, risk ? `${Math.round(100 * risk.probability)}%` : '–');
    this.#bar.style.width = `${100 * (risk?.probability ?? 0)}%`;
    this.#why.hidden = !this.#rating.value;
    fill(this.#reasons, risk?.trap && h('p', {}, 'The likeliest error is ', h('strong', {}, risk.trap), '.'),
      ...reasons.map(({ feature, value, logit }) => termRow({ feature, reading: `${capital(feature)}: ${value}`, logit }, widest)),
      h('p', { class: 'fine' }, note));
  }
}
