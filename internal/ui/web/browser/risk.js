// The risk that a person's next move is an error, and the reasons for it.

import { aside, successive } from './api.js';
import { fill, h, offer, set } from './dom.js';
import { capital } from './format.js';
import { recall, remember } from './storage.js';
import { termKey, termRow } from './term.js';

/**
 * @typedef {{probability: number, rating: number, trap?: string, reasons: {feature: string, value: string, logit:
 * number}[]}} Risk
 */
/** Drop is zero if the game has no model. @typedef {{risk: Risk | null, drop: number, usual: number}} RiskView */

const ratings = Array.from({ length: 9 }, (_, band) => String(1100 + 100 * band));

/** Each word holds below so many times the usual risk. @type {[number, string][]} */
const grades = [
  [0.6, 'low'],
  [1.5, 'usual'],
  [2.5, 'high'],
  [Infinity, 'very high'],
];

/** @param {number} share */
const rounded = (share) => `${Math.round(100 * share)}%`;

/** @param {Risk} risk @param {RiskView} view */
function explain({ probability, rating, trap, reasons }, { drop, usual }) {
  const widest = Math.max(1, ...reasons.map((reason) => Math.abs(reason.logit)));
  return [
    h(
      'p',
      {},
      `A player rated ${rating} errs here ${rounded(probability)} of the time, `,
      `and ${rounded(usual)} of the time in an average position (the tick). `,
      `An error is a move that costs ${drop} points or more of the chance to win.`,
    ),
    trap && h('p', {}, 'The likeliest error is ', h('strong', {}, trap), '.'),
    reasons.length > 0 && termKey('safer', 'riskier'),
    ...reasons.map(({ feature, value, logit }) => termRow(`${capital(feature)}: ${value}`, logit, widest)),
    reasons.some(({ feature }) => feature.startsWith('lure')) &&
      h('p', { class: 'fine' }, 'The lure is how often people choose an error among moves that look like these.'),
  ];
}

export class RiskPanel {
  #rating = offer(
    h('select', { id: 'rating', 'aria-label': 'The rating that the risk is for' }),
    [['', 'Off'], ...ratings.map((rating) => [rating, `Rated ${rating}`])],
    recall('risk').rating ?? '1500',
  );
  #value = h('strong', { id: 'risk' }, '–');
  #grade = h('span', { id: 'grade', class: 'badge' });
  #bar = h('i');
  #usual = h('b');
  #reasons = h('div', { id: 'risk-reasons' });
  /** The reasons give hints, so they stay folded until they are asked for. */
  #why = h('details', {}, h('summary', {}, 'Why'), this.#reasons);
  element = h(
    'section',
    { class: 'card risk', hidden: true },
    h(
      'div',
      { class: 'gauge' },
      h('span', { class: 'row' }, 'Risk of a human error', this.#value, this.#grade),
      this.#rating,
      h('span', { class: 'meter' }, this.#bar, this.#usual),
    ),
    this.#why,
  );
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
    this.#draw(undefined);
    const wanted = !!line && !!this.#rating.value;
    try {
      const turn = this.next();
      // Only the first answer tells whether the game has a model.
      if (!wanted && !this.element.hidden) return;
      /** @type {RiskView} */
      const view = await aside('risk', { game: this.game, line, rating: Number(this.#rating.value) }, turn);
      this.element.hidden = !view.drop;
      this.#usual.style.left = `${100 * view.usual}%`;
      if (wanted) this.#draw(view);
    } catch (error) {
      if (error instanceof Error && error.name !== 'AbortError') fill(this.#reasons, error.message);
    }
  }

  /** @param {RiskView | undefined} view */
  #draw(view) {
    const risk = view?.risk;
    const grade = risk ? grades.find(([times]) => risk.probability < times * view.usual)?.[1] : undefined;
    fill(this.#value, risk ? rounded(risk.probability) : '–');
    fill(this.#grade, grade).hidden = !grade;
    set(this.element, { 'data-grade': grade });
    this.#bar.style.width = `${100 * (risk?.probability ?? 0)}%`;
    this.#why.hidden = !this.#rating.value;
    fill(this.#reasons, ...(risk ? explain(risk, view) : []));
  }
}
