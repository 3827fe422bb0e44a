// The addresses of pages, and the names of positions.

/** @param {string} page @param {Record<string, string>} query */
export const pageLink = (page, query) => `#/${page}?${new URLSearchParams(query)}`;

/** @param {string} path */
export const reportLink = (path) => `/reports/${path.split('/').map(encodeURIComponent).join('/')}`;

/**
 * Names the position after some plies of a game and any further moves, as the server reads it.
 * @param {import('./types.js').View} view @param {number} plies @param {string[]} more
 */
export function lineOf(view, plies = view.plies.length, ...more) {
  const codes = [...view.plies.slice(0, plies).map((ply) => ply.code), ...more];
  return codes.length ? `${view.start} moves ${codes.join(' ')}` : view.start;
}
