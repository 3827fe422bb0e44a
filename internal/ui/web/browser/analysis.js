// The analysis board: the best lines as they deepen, and what the learned ordering expects.

import { get, stream } from './api.js';
import { chosenGame } from './chooser.js';
import { button, card, fill, h, offer, refill } from './dom.js';
import { Explorer } from './explorer.js';
import { compact, percent } from './format.js';
import { lineOf } from './links.js';

/** @typedef {import('./types.js').Deepening} Deepening */
/** @typedef {import('./types.js').Move} Move */

const [longestLine, mostRanked, mostDrawn] = [10, 8, 5];

/**
 * Each move of a line leads to its position.
 * @param {import('./types.js').BestLine} line @param {number} rank @param {(moves: Move[]) => unknown} play
 */
function lineRow(line, rank, play) {
  return h(
    'div',
    { class: 'best' },
    h('strong', {}, line.score.text),
    h(
      'span',
      {},
      ...line.moves
        .slice(0, longestLine)
        .map((move, i) =>
          button(move.text, () => play(line.moves.slice(0, i + 1)), { class: 'quiet', 'data-key': `${rank}.${i}` }),
        ),
    ),
  );
}

/** @param {import('./types.js').RankedMove[]} ordering @param {(moves: Move[]) => unknown} play */
function orderingRows(ordering, play) {
  const rows = ordering.map((move) => {
    const bar = h('i');
    bar.style.width = `${100 * move.probability}%`;
    return h(
      'div',
      { class: 'ranked' },
      button(move.text, () => play([move]), { class: 'quiet' }),
      h('span', { class: 'meter' }, bar),
      h('span', {}, percent(move.probability)),
    );
  });
  return [
    h(
      'div',
      {},
      ...rows.slice(0, mostRanked),
      rows.length > mostRanked &&
        h('details', {}, h('summary', {}, `${rows.length - mostRanked} more`), ...rows.slice(mostRanked)),
    ),
    h(
      'p',
      { class: 'fine' },
      'Before any search, the ordering shares 100% among the quiet moves and drops, ',
      'and the likeliest is tried first. It does not rank captures and promotions.',
    ),
  ];
}

/** @param {import('./types.js').Visit} visit */
export async function analysisPage(visit) {
  const game = chosenGame(visit);
  /** @type {import('./types.js').Opponent[]} */
  const players = [...game.opponents, ...(await get('models', { game: game.name }, visit.signal))].filter(
    (o) => o.analyses,
  );
  const player = offer(
    h('select'),
    players.map(({ id, name }) => [id, name]),
  );
  const count = offer(
    h('select'),
    ['1', '2', '3', '4', '5'].map((n) => [n, n]),
    '3',
  );
  const seconds = offer(
    h('select'),
    ['1', '3', '10', '60'].map((n) => [n, `${n} s`]),
    '10',
  );
  const [drawLines, drawOrdering] = ['lines', 'ordering'].map((name) =>
    h('input', { id: `draw-${name}`, type: 'checkbox', checked: true }),
  );
  const explorer = new Explorer(visit, game, {
    page: 'analysis',
    title: 'Analysis',
    purpose: 'Move on the board, or paste or set up any position.',
    examine,
    settings: { player: ['Player', player], lines: ['Lines', count], seconds: ['Time', seconds] },
  });
  const play = (/** @type {Move[]} */ moves) => explorer.play(...moves);
  const heading = (/** @type {string} */ title, /** @type {string} */ kind, /** @type {HTMLElement} */ box) =>
    h(
      'div',
      { class: 'row apart' },
      h('h2', { class: `key ${kind}` }, title),
      h('label', { class: 'row fine' }, box, 'on the board'),
    );

  /** @param {import('./types.js').View} view @param {AbortSignal} turn */
  async function examine(view, turn) {
    const [lines, progress, ordering] = [
      h('div', { id: 'best' }),
      h('span', { id: 'progress', class: 'fine' }),
      h('div', { id: 'ordering', class: 'stack' }),
    ];
    const stop = new AbortController();
    const control = h(
      'span',
      {},
      button('Stop', () => stop.abort(), { id: 'stop', class: 'small' }),
    );
    /** @type {Pick<Deepening, 'lines' | 'ordering'>} */
    const found = { lines: null, ordering: null };
    lines.style.setProperty('--lines', count.value);

    function draw() {
      explorer.board.mark([
        ...((drawLines.checked && found.lines) || []).map((line, rank) => ({
          move: line.moves[0],
          kind: rank ? 'second' : 'first',
        })),
        ...((drawOrdering.checked && found.ordering) || [])
          .slice(0, mostDrawn)
          .filter((move) => move.probability >= 0.005)
          .map((move) => ({
            move,
            kind: 'likely',
            label: [move.from < 0 ? game.kinds[move.kind].symbol : '', `${Math.round(100 * move.probability)}%`],
          })),
      ]);
    }

    /** @param {Deepening} step */
    function show(step) {
      [found.lines, found.ordering] = [step.lines, step.ordering ?? found.ordering];
      const unranked =
        view.frames[view.plies.length].check >= 0
          ? 'The ordering is not asked in check.'
          : 'This player has no learned ordering, or there is no quiet move.';
      if (step.ordering)
        fill(
          ordering,
          ...(step.ordering.length ? orderingRows(step.ordering, play) : [h('p', { class: 'muted' }, unranked)]),
        );
      explorer.findings.prepend(...(step.warnings ?? []).map((warning) => h('p', { class: 'notice' }, warning)));
      refill(lines, ...(step.lines ?? []).map((line, rank) => lineRow(line, rank, play)));
      fill(progress, `Depth ${step.depth} · ${compact(step.nodes)} nodes · scores for ${game.sides[0]}`);
      explorer.findings.style.minHeight = '';
      draw();
    }

    for (const box of [drawLines, drawOrdering]) box.addEventListener('change', draw, { signal: turn });
    fill(
      explorer.findings,
      view.canDeclare && h('p', { class: 'notice' }, 'The side to move may declare a win.'),
      view.canDeclareDraw && h('p', { class: 'notice' }, 'The side to move may declare a draw.'),
      card('', heading('Best lines', 'first', drawLines), lines, h('div', { class: 'row apart' }, progress, control)),
      card('', heading('Learned ordering', 'likely', drawOrdering), ordering),
    );
    const request = {
      game: game.name,
      line: lineOf(view),
      player: player.value,
      lines: Number(count.value),
      seconds: Number(seconds.value),
    };
    await stream('analyze', request, show, AbortSignal.any([turn, stop.signal])).catch((error) => {
      if (!stop.signal.aborted) throw error;
    });
    fill(
      control,
      button('Search again', () => explorer.refresh(), { id: 'restart', class: 'small' }),
    );
  }

  await explorer.open();
}
