// The choice of a game, which all the boards share.

import { h, offer } from './dom.js';
import { capital } from './format.js';
import { pageLink } from './links.js';
import { recall, remember } from './storage.js';

/** Returns the game that the address names, or else the last one chosen. @param {import('./types.js').Visit} visit */
export function chosenGame({ games, query }) {
  const named = query.get('game');
  const game = games.find(({ name }) => name === (named ?? recall('play').game));
  const offered = games.map(({ name }) => name).join(' and ');
  if (named && !game) throw new Error(`There is no game “${named}”. This server has ${offered}.`);
  if (game) remember('play', { game: game.name });
  return game ?? games[0];
}

/** @param {import('./types.js').Game[]} games @param {import('./types.js').Game} game @param {string} page */
export function gameChooser(games, game, page) {
  const select = offer(
    h('select', { id: 'game', 'aria-label': 'Game' }),
    games.map(({ name }) => [name, capital(name)]),
    game.name,
  );
  select.addEventListener('change', () => {
    location.hash = pageLink(page, { game: select.value });
  });
  return select;
}
