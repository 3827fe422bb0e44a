// Lists of games, each of which leads to its replay.

import { get } from './api.js';
import { card, fill, h, table } from './dom.js';
import { whole } from './format.js';
import { pageLink } from './links.js';

/**
 * @param {import('./types.js').GamePage} list @param {import('./types.js').Game | undefined} game
 * @param {string} from is the page that shows it.
 * @param {URLSearchParams} query
 */
export function gameList(list, game, from, query) {
  const [path, page] = [query.get('path') ?? '', Number(query.get('page'))];
  const turn = (/** @type {string} */ label, /** @type {number} */ to) =>
    h('a', { class: 'button small', href: pageLink(from, { path, page: String(to) }), 'data-key': label }, label);
  const rows = list.games.map((g) => [
    h(
      'a',
      { href: pageLink('replay', { from, path, number: String(g.number) }), 'data-key': g.number },
      `Game ${g.number}`,
    ),
    ...g.players.map((name, side) => h(g.result === ['1-0', '0-1'][side] ? 'strong' : 'span', {}, name || '?')),
    g.result.replaceAll('1/2', '½').replace('-', '–'),
    g.ending.replaceAll('-', ' '),
    whole(g.plies),
  ]);
  return h(
    'div',
    { class: 'games' },
    card(
      'Games',
      table(['Replay', ...(game?.sides ?? ['First', 'Second']), 'Result', 'Ending', '#Plies'], rows),
      h('div', { class: 'row' }, page > 0 && turn('Previous page', page - 1), list.more && turn('Next page', page + 1)),
    ),
  );
}

/** @param {import('./types.js').Visit} visit */
export async function filePage({ main, games, query, signal }) {
  /** @type {import('./types.js').GamePage & {game: string, skipped: string[]}} */
  const file = await get('file', Object.fromEntries(query), signal);
  fill(
    main,
    h('header', {}, h('a', { href: '#/' }, '‹ Runs'), h('h1', {}, query.get('path'))),
    gameList(
      file,
      games.find((game) => game.name === file.game),
      'file',
      query,
    ),
    file.skipped.length > 0 &&
      card('Records that cannot be read', ...file.skipped.map((fault) => h('p', { class: 'line' }, fault))),
  );
}
