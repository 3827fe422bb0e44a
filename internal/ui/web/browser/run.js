// One run, kept up to date while it plays.

import { follow, get } from './api.js';
import { chart } from './chart.js';
import { card, fill, h, refill, stat, table } from './dom.js';
import { compact, counted, percent, signed, whole } from './format.js';
import { gameList } from './gamelist.js';
import { reportLink } from './links.js';
import { runItem } from './runs.js';
import { badges, caveat, gamesIn, standing } from './standing.js';

/** @typedef {import('./types.js').Run} Run */
/** @typedef {import('./types.js').Pairing} Pairing */

/** @param {Run} run @param {Pairing} match */
function eloChart(run, match) {
  const points = (run.trace ?? []).map(({ pairs, values, interval }) => [gamesIn(run, pairs), values[0], ...interval]);
  // The first pairs swing too widely to set the scale.
  const settled = points.slice(Math.min(Math.max(Math.floor(points.length / 5), run.leastPairs), points.length - 1));
  const range = [Math.min(0, ...settled.map(([, , low]) => low)), Math.max(0, ...settled.map(([, , , high]) => high))];
  return card(
    'Elo, with its 95% interval',
    chart({
      label: `Elo over the match, now ${signed(match.elo)}`,
      xLabel: 'games',
      series: [{ points }],
      range,
      levels: [{ y: 0 }],
    }),
  );
}

/** @param {Run} run @param {number[]} bounds */
function testChart(run, bounds) {
  const points = [[0, 0], ...(run.trace ?? []).map(({ pairs, values }) => [gamesIn(run, pairs), values[2]])];
  return card(
    'Log-likelihood ratio',
    chart({
      label: 'The log-likelihood ratio between its bounds',
      xLabel: 'games',
      series: [{ points }],
      range: bounds.map((bound) => 1.15 * bound),
      levels: bounds.map((y, i) => ({ y, label: `accept H${i}` })),
    }),
  );
}

/** Shows the counts that the interval comes from. @param {Run} run @param {Pairing} match */
function scoreBars(run, match) {
  const paired = !run.singles && !match.handicap;
  const counts = paired ? match.pentanomial : [match.losses, match.draws, match.wins];
  const labels = paired ? ['0', '½', '1', '1½', '2'].map((points) => `${points} of 2`) : ['lost', 'drawn', 'won'];
  return card(
    paired ? 'Pairs by points scored' : 'Games by result',
    h(
      'div',
      { class: 'bars' },
      ...counts.map((count, i) => {
        const bar = h('i', { class: `points-${paired ? i : 2 * i}` });
        bar.style.height = `${(130 * count) / Math.max(...counts)}px`;
        return h('div', {}, h('strong', {}, whole(count)), bar, h('small', {}, labels[i]));
      }),
    ),
  );
}

/** @param {Run} run @param {Pairing} match */
function pairing(run, match) {
  const [elo, ...interval] = run.elo[0].split(' ');
  return [
    h(
      'div',
      { class: 'stats' },
      stat('Elo', elo, `${interval.join(' ')} at 95%`),
      stat('Games', whole(match.games), `+${match.wins} =${match.draws} −${match.losses}`),
      stat('LOS', `${(100 * match.los).toFixed(1)}%`, 'likelihood of superiority'),
      match.sprt &&
        stat(
          'LLR',
          signed(match.llr ?? 0, 2),
          `${match.sprt.model === 'logistic' ? 'Elo' : 'nElo'} ${match.sprt.elo0} against ${match.sprt.elo1}`,
        ),
    ),
    h(
      'div',
      { class: 'columns' },
      eloChart(run, match),
      run.bounds ? testChart(run, run.bounds) : scoreBars(run, match),
    ),
    card(
      'Players',
      table(
        ['Player', 'Limits', '#Nodes/s', '#Depth', '#Forfeits'],
        match.players.map((p) => [p.name, p.limits, compact(p.nps), p.depth.toFixed(1), whole(p.forfeits)]),
      ),
    ),
  ];
}

/** @param {Run} run @param {import('./types.js').Param[]} params */
function tuning(run, params) {
  return [
    h('progress', { max: Math.max(run.planned, 1), value: run.pairs, 'aria-label': 'Tuning pairs' }),
    h(
      'p',
      { class: 'muted' },
      `In bold are the tuned values${run.pairs < run.planned ? ' so far' : ''}. `,
      'They are rounded, and may be a mean over the end of each path.',
    ),
    h(
      'div',
      { class: 'columns narrow' },
      ...params.map((param, i) => {
        const points = (run.trace ?? []).map(({ pairs, values }) => [pairs, values[i]]);
        const [values, room] = [points.map(([, value]) => value), (param.max - param.min) / 50];
        return card(
          param.name,
          h(
            'p',
            {},
            `${param.untuned} → `,
            h('strong', { class: 'tuned' }, String(param.tuned)),
            h('span', { class: 'muted' }, ` in ${param.min} to ${param.max}`),
          ),
          chart({
            label: `${param.name} over the run`,
            xLabel: 'pairs',
            height: 160,
            series: [{ points }],
            range: [Math.min(...values) - room, Math.max(...values) + room],
            levels: [{ y: param.untuned }],
          }),
        );
      }),
    ),
  ];
}

/** @param {Run} run */
function results(run) {
  if (run.params) return tuning(run, run.params);
  if (!run.match || !run.pairs) return [];
  if (!('ratings' in run.match)) return pairing(run, run.match);
  return [
    card(
      'Standings',
      table(
        ['Player', '#Elo at 95%', '#Score', '#Games'],
        run.match.ratings.map((r, i) => [r.name, run.elo[i], percent(r.score), whole(r.games)]),
      ),
    ),
  ];
}

/** @param {import('./types.js').Visit} visit */
export function runPage({ main, games, query, signal }) {
  const path = query.get('path') ?? '.';
  const [live, parts, settings] = [h('div', { class: 'stack' }), h('ul', { class: 'stack' }), h('div')];
  const prefix = path === '.' ? '' : `${path}/`;
  let following = false;

  /**
   * An experiment or a tuning run keeps its matches in folders of their own.
   * @param {import('./types.js').Listing} listing
   */
  function showParts(listing) {
    const inside = listing.runs.filter((run) => run.path !== path && run.path.startsWith(prefix));
    refill(parts, ...inside.map((run) => runItem(run, run.path.slice(prefix.length))));
  }

  /** @param {Run} run */
  function show(run) {
    if (!live.isConnected)
      fill(
        main,
        live,
        parts,
        h('details', { class: 'card' }, h('summary', {}, counted(run.settings.length, 'setting')), settings),
      );
    refill(
      live,
      h(
        'header',
        {},
        h('a', { href: '#/', 'data-key': 'back' }, '‹ Runs'),
        h(
          'div',
          { class: 'row' },
          h('h1', {}, path === '.' ? 'This folder' : path),
          badges(run),
          run.report && h('a', { class: 'button small', href: reportLink(run.report), 'data-key': 'report' }, 'Report'),
        ),
        h('p', { id: 'standing', class: run.fault ? 'lead bad' : 'lead' }, standing(run)),
      ),
      caveat(run),
      ...results(run),
      run.games.length > 0 &&
        gameList(
          run,
          games.find((game) => game.name === run.game),
          'run',
          query,
        ),
    );
    fill(
      settings,
      table(
        ['Setting', 'Value'],
        run.settings.map(({ name, value }) => [name, h('span', { class: 'line' }, value)]),
      ),
    );
    if (!run.match && !following) follow(() => get('runs', {}, signal), showParts, signal);
    following = true;
  }

  return follow(() => get('run', { path, page: query.get('page') ?? '' }, signal), show, signal);
}
