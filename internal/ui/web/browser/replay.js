// Steps through a stored game, with what both players thought of it.

import { get } from './api.js';
import { Board } from './board.js';
import { chart } from './chart.js';
import { button, card, fill, h, refill, table } from './dom.js';
import { downloads } from './download.js';
import { addressKeeper, lineOf, pageLink, studyLinks } from './links.js';
import { MoveList } from './movelist.js';

/** @typedef {import('./types.js').View} View */

const widestPawns = 10;

/** @param {View} view @param {string[]} sides @param {number} at @param {(plies: number) => void} go */
function scoreChart(view, sides, at, go) {
  const series = sides.map((name, side) => {
    const own = view.plies.flatMap((ply, i) =>
      ply.score && view.frames[i].side === side ? [{ plies: i + 1, score: ply.score }] : [],
    );
    const latest = own.filter(({ plies }) => plies <= at).at(-1);
    return {
      name: `${view.players[side] || name} ${latest?.score.text ?? ''}`,
      points: own.map(({ plies, score }) => [plies, score.value / 100]),
    };
  });
  const all = series.flatMap((s) => s.points.map(([, pawns]) => pawns));
  const range = [Math.max(-widestPawns, Math.min(-1, ...all)), Math.min(widestPawns, Math.max(1, ...all))];
  return (
    all.length > 0 &&
    card(
      `Scores, in pawns for ${sides[0]}`,
      chart({
        label: 'Both players’ scores over the game',
        xLabel: 'plies',
        height: 190,
        series,
        range,
        levels: [{ y: 0 }],
        marker: at,
        pick: go,
      }),
    )
  );
}

/** @param {import('./types.js').Visit} visit */
export async function replayPage({ main, games, query, signal }) {
  const [path, number] = [query.get('path') ?? '', query.get('number') ?? '1'];
  /** @type {View} */
  const view = await get('replay', { path, number }, signal);
  const game = games.find((g) => g.name === view.game) ?? games[0];
  const moves = new MoveList(game, go);
  const board = new Board(game, moves.steps);
  const [scores, links] = [h('div', { id: 'scores' }), h('div', { class: 'row' })];
  const keepAddress = addressKeeper(signal);
  let at = 0;
  const announcer = h('p', { class: 'unseen', role: 'status' });

  /** @param {number} plies */
  function go(plies) {
    at = Math.max(0, Math.min(plies, view.plies.length));
    const last = view.plies[at - 1];
    board.show(view.frames[at], last, view.players);
    moves.show(view, at);
    fill(scores, scoreChart(view, game.sides, at, go));
    fill(announcer, last ? `${last.text} ${last.score?.text ?? ''}` : 'The first position');
    const line = lineOf(view, at);
    refill(
      links,
      button('Flip', flip, { class: 'small', 'data-key': 'flip' }),
      ...studyLinks(game.name, line),
      h(
        'a',
        { id: 'onwards', class: 'button small', href: pageLink('play', { game: game.name, line }) },
        'Play from here',
      ),
    );
    keepAddress(pageLink('replay', { ...Object.fromEntries(query), ply: String(at), side: String(board.viewer) }));
  }

  function flip() {
    board.face(1 - board.viewer);
    go(at);
  }

  fill(
    main,
    h(
      'div',
      { class: 'table' },
      h(
        'header',
        {},
        h('a', { href: pageLink(query.get('from') === 'file' ? 'file' : 'run', { path }) }, `‹ ${path}`),
        h('h1', {}, view.verdict ? `Game ${number}: ${view.verdict}` : `Game ${number}`),
      ),
      board.element,
      h(
        'div',
        { class: 'stack' },
        card('', moves.element, announcer),
        scores,
        links,
        downloads(game, () => ({ path, number: Number(number) })),
        view.tags.length > 0 &&
          h(
            'details',
            { class: 'card' },
            h('summary', {}, 'Headers'),
            table(
              ['Name', 'Value'],
              view.tags.map((tag) => [tag.name, tag.value]),
            ),
          ),
      ),
    ),
  );
  moves.listen(signal);
  board.face(query.get('side') === '1' ? 1 : 0);
  const asked = Number.parseInt(query.get('ply') ?? '');
  go(Number.isNaN(asked) ? view.plies.filter((ply) => ply.book).length : asked);
}
