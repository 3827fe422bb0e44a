// What the features add to a model's log-odds, as bars.

import { h } from './dom.js';
import { signed } from './format.js';

/**
 * @param {import('./dom.js').Child} label @param {number} logit
 * @param {number} widest is the logit that fills its half of the row.
 */
export function termRow(label, logit, widest) {
  const bar = h('i', { class: logit < 0 ? 'lowers' : 'raises' });
  bar.style.width = `${(50 * Math.abs(logit)) / widest}%`;
  return h(
    'div',
    { class: 'term' },
    h('span', {}, label),
    h('span', { class: 'pull' }, bar),
    h('span', {}, signed(logit, 2)),
  );
}

/** Says what the two sides of the bars mean. @param {string} lowers @param {string} raises */
export const termKey = (lowers, raises) =>
  h(
    'div',
    { class: 'term fine' },
    h('span'),
    h('span', { class: 'sides' }, h('span', { class: 'lowers' }, lowers), h('span', { class: 'raises' }, raises)),
  );
