// The list of recent games, each of which can be taken up again.

import { button, h } from './dom.js';
import { moment } from './format.js';

/** @param {import('./shelf.js').Shelf} shelf @param {string} current @param {(id: string) => unknown} open */
export function recentGames(shelf, current, open) {
  const games = shelf.list();
  return [
    h('h2', {}, 'Recent games'),
    shelf.full &&
      h('p', { class: 'notice' }, 'This browser does not let the page store games. Download one to keep it.'),
    !games.length && h('p', { class: 'muted' }, 'Your games are kept here, in this browser.'),
    h(
      'div',
      { class: 'recent' },
      ...games.map((kept) => {
        const moves = kept.line.split(' moves ')[1]?.split(' ').length ?? 0;
        const facts = [
          kept.verdict || 'In progress',
          `${moves} ${moves === 1 ? 'ply' : 'plies'}`,
          kept.updated && moment(kept.updated),
        ];
        const entry = button(h('span', {}, kept.title ?? 'A game'), () => open(kept.id), {
          'data-key': kept.id,
          'aria-current': kept.id === current && 'true',
        });
        entry.append(h('small', {}, facts.filter(Boolean).join(' · ')));
        return entry;
      }),
    ),
  ];
}
