// What one feature adds to a model's log-odds, as a bar.

import { h } from './dom.js';
import { signed } from './format.js';

/** @param {import('./types.js').Term} term @param {number} widest is the logit that fills its half of the row. */
export function termRow(term, widest) {
  const bar = h('i', { class: term.logit < 0 ? 'against' : 'for' });
  bar.style.width = `${(50 * Math.abs(term.logit)) / widest}%`;
  return h('div', { class: 'term', title: term.feature }, h('span', {}, term.reading || term.feature), h('span', { class: 'pull' }, bar), h('span', {}, signed(term.logit, 2)));
}
