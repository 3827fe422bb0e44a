// The pruning view: a position, and the settings of the node that it stands for.

import { get, post, successive } from './api.js';
import { Board } from './board.js';
import { attempt, button, card, field, fill, h, offer } from './dom.js';
import { capital } from './format.js';
import { lineOf, pageLink } from './links.js';
import { MoveInput } from './moveinput.js';
import { reviewPanel } from './review.js';

/** @param {import('./types.js').Visit} visit */
export async function pruningPage({ main, games, query, signal }) {
  const game = games.find((g) => g.name === query.get('game')) ?? games[0];
  /** @type {import('./types.js').Opponent[]} */
  const models = [...game.opponents, ...await get('models', { game: game.name }, signal)].filter((o) => o.learned);
  const gameChoice = offer(h('select', { id: 'game' }), games.map((g) => [g.name, capital(g.name)]), game.name);
  const model = offer(h('select', { id: 'model' }), models.map((m) => [m.id, m.name]), query.get('model'));
  const depth = offer(h('select', { id: 'depth' }), ['1', '2', '3', '4', '5', '6', '7', '8'].map((n) => [n, n]), query.get('depth') ?? '3');
  const gap = h('input', { id: 'gap', type: 'number', min: -2000, max: 2000, required: true, value: query.get('gap') ?? 0 });
  const position = h('textarea', { id: 'position', rows: 2, spellcheck: 'false' }, query.get('line'));
  const form = h('form', { class: 'stack' }, field('Position, moves or a pasted game', position));
  const [findings, reasons] = [h('div', { id: 'review', class: 'stack' }), h('div', { id: 'reasons' })];
  const board = new Board(game);
  const input = new MoveInput(board, (move) => view && inspect(lineOf(view, view.plies.length, move.code)));
  const next = successive(signal);
  /** @type {import('./types.js').View | undefined} */
  let view;

  /** @param {string} line */
  async function inspect(line) {
    const turn = next();
    /** @type {import('./types.js').View} */
    const shown = view = await post('position', { game: game.name, line }, turn);
    position.value = lineOf(shown);
    history.replaceState(null, '', pageLink('pruning', { game: game.name, line: lineOf(shown), model: model.value, depth: depth.value, gap: gap.value }));
    board.show(shown.frames[shown.plies.length], shown.plies.at(-1));
    board.point(undefined);
    input.allow(shown.legal);
    fill(reasons);
    fill(findings, h('p', { class: 'muted', role: 'status' }, shown.verdict ? `${shown.verdict}, so there is nothing to prune.` : 'Searching every move…'));
    if (shown.verdict) return;
    const request = { game: game.name, line, model: model.value, depth: Number(depth.value), gap: Math.round(Number(gap.value)) };
    const review = await post('review', request, turn).catch((error) => {
      if (!turn.aborted) fill(findings);
      throw error;
    });
    fill(findings, ...reviewPanel(review, reasons, (move) => board.point(move)));
  }

  form.append(h('div', { class: 'row' }, h('button', { class: 'primary' }, 'Show'),
    button('Take back', () => view && inspect(lineOf(view, Math.max(0, view.plies.length - 1)))),
    button('Flip', () => {
      board.face(1 - board.viewer);
      return inspect(position.value);
    })));
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    attempt(() => inspect(position.value));
  });
  for (const control of [model, depth, gap]) control.addEventListener('change', () => attempt(() => inspect(position.value)));
  gameChoice.addEventListener('change', () => { location.hash = pageLink('pruning', { game: gameChoice.value }); });

  fill(main,
    h('header', { class: 'split' },
      h('div', {}, h('h1', {}, 'What gets pruned'), h('p', { class: 'muted' }, 'Move on the board or paste a position. Skipping a move is wrong if it would have beaten alpha.')),
      h('div', { class: 'fields' }, field('Game', gameChoice), models.length > 0 && field('Model', model), field('Depth left', depth), field('Alpha − eval', gap))),
    h('div', { class: 'table even' }, h('div', { class: 'stack' }, board.element, card('', form)), h('div', { class: 'stack' }, findings, reasons)));
  await inspect(position.value);
}
