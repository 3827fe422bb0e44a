// The addresses of pages, and the names of positions.

import { h } from './dom.js';

const settlingMilliseconds = 100;

/** @param {string} page @param {Record<string, string>} query */
export const pageLink = (page, query) => `#/${page}?${new URLSearchParams(query)}`;

/** @param {string} path */
export const reportLink = (path) => `/reports/${path.split('/').map(encodeURIComponent).join('/')}`;

/** Leads from a position to the pages that study it. @param {string} game @param {string} line */
export const studyLinks = (game, line) =>
  Object.entries({ analysis: 'Analyse', pruning: 'See the pruning' }).map(([page, label]) =>
    h('a', { class: 'button small', href: pageLink(page, { game, line }) }, label),
  );

/**
 * Returns a way to keep a page's state in its address. It waits a moment, as browsers refuse a held key's many changes.
 * @param {AbortSignal} signal
 */
export function addressKeeper(signal) {
  let timer = 0;
  signal.addEventListener('abort', () => clearTimeout(timer));
  return (/** @type {string} */ link) => {
    clearTimeout(timer);
    timer = setTimeout(() => history.replaceState(null, '', link), settlingMilliseconds);
  };
}

/**
 * Names the position after some plies of a game and any further moves, as the server reads it.
 * @param {import('./types.js').View} view @param {number} plies @param {string[]} more
 */
export function lineOf(view, plies = view.plies.length, ...more) {
  const codes = [...view.plies.slice(0, plies).map((ply) => ply.code), ...more];
  return codes.length ? `${view.start} moves ${codes.join(' ')}` : view.start;
}
