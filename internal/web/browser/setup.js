// The choice of game, side, opponent and level.

import { get } from './api.js';
import { field, h, offer } from './dom.js';
import { capital } from './format.js';

/**
 * @param {import('./types.js').Game[]} games @param {import('./types.js').Game} game
 * @param {Record<string, string>} saved @param {AbortSignal} signal
 */
export async function setup(games, game, saved, signal) {
  /** @type {import('./types.js').Opponent[]} */
  const opponents = [...game.opponents, ...await get('models', { game: game.name }, signal)];
  const selects = {
    game: offer(h('select', { id: 'game' }), games.map((g) => [g.name, capital(g.name)]), game.name),
    side: offer(h('select', { id: 'side' }), game.sides.map((name, side) => [String(side), name]), saved.side),
    opponent: offer(h('select', { id: 'opponent' }), [...opponents.map((o) => [o.id, o.name]), ['', 'a second person']], saved.opponent ?? null),
    level: offer(h('select', { id: 'level' }), game.levels.map((text, i) => [String(i + 1), `${i + 1}: ${text}`]), saved.level ?? '3'),
  };
  const element = h('div', { class: 'fields pairs' },
    field('Game', selects.game), field('Your side', selects.side), field('Opponent', selects.opponent), field('Level', selects.level));
  return { element, ...selects };
}
