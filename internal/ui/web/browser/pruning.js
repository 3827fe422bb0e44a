// The pruning view: a position, and the settings of the node that it stands for.

import { get, post } from './api.js';
import { chosenGame } from './chooser.js';
import { fill, h, offer } from './dom.js';
import { Explorer } from './explorer.js';
import { lineOf } from './links.js';
import { reviewPanel } from './review.js';

/** @param {import('./types.js').Visit} visit */
export async function pruningPage(visit) {
  const game = chosenGame(visit);
  /** @type {import('./types.js').Opponent[]} */
  const models = [...game.opponents, ...(await get('models', { game: game.name }, visit.signal))].filter(
    (o) => o.learned,
  );
  const model = offer(
    h('select'),
    models.map((m) => [m.id, m.name]),
  );
  const depth = offer(
    h('select'),
    ['1', '2', '3', '4', '5', '6', '7', '8'].map((n) => [n, n]),
    '3',
  );
  const gap = h('input', { type: 'number', min: -2000, max: 2000, value: 0 });
  const explorer = new Explorer(visit, game, {
    page: 'pruning',
    title: 'What gets pruned',
    purpose: 'Skipping a move is wrong if it would have beaten alpha.',
    examine,
    settings: {
      ...(models.length > 0 && { model: ['Model', model] }),
      depth: ['Depth left', depth],
      gap: ['Alpha − eval', gap],
    },
  });

  /** @param {import('./types.js').View} view @param {AbortSignal} turn */
  async function examine(view, turn) {
    fill(explorer.findings, h('p', { class: 'muted', role: 'status' }, 'Searching every move…'));
    const review = await post(
      'review',
      { game: game.name, line: lineOf(view), model: model.value, depth: Number(depth.value), gap: Number(gap.value) },
      turn,
    );
    fill(explorer.findings, ...reviewPanel(review, (move) => explorer.board.mark([{ move, kind: 'first' }])));
  }

  await explorer.open();
}
