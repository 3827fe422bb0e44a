// Says in words how a run stands.

import { h } from './dom.js';
import { counted, whole } from './format.js';

/** @typedef {import('./types.js').RunSummary} RunSummary */

/** @param {RunSummary} run */
function withoutGames(run) {
  const subject = run.kind === 'run' ? 'The experiment' : run.kind === 'suite' ? 'The test suite' : '';
  if (!subject) return 'This folder holds working data, and no results.';
  if (run.live) return `${subject} is under way.`;
  return run.report ? `${subject}’s verdict is in its report.` : `${subject} stopped before it had a report.`;
}

/** @param {RunSummary} run */
export function standing(run) {
  const { match } = run;
  if (run.fault) return `It cannot be read: ${run.fault}`;
  if (run.kind === 'tuning run') return `${whole(run.pairs)} of ${counted(run.planned, 'tuning pair')} played.`;
  if (!match) return withoutGames(run);
  if (!run.pairs) return 'No pair of games has finished yet.';
  if ('ratings' in match) {
    const [best, next] = match.ratings;
    const lead = best.elo - next.elo < 0.05 ? `${best.name} and ${next.name} share the lead of` : `${best.name} leads the`;
    return `${lead} ${counted(match.ratings.length, 'player')} after ${counted(2 * run.pairs, 'game')}.`;
  }
  const [first, second] = match.players.map((player) => player.name);
  const verb = ['trails', 'is within noise of', 'leads'][run.leader + 1];
  const test = match.verdict && match.verdict !== 'continue' ? ` The test accepts ${match.verdict}.` : '';
  return `${first} ${verb} ${second}: ${run.elo[0]} Elo after ${counted(match.games, 'game')}.${test}`;
}

/** @param {RunSummary} run */
export function badges(run) {
  return h('span', { class: 'row' },
    run.live && h('span', { class: 'badge live' }, 'live'),
    run.behind && h('span', { class: 'badge' }, 'reading…'),
    ...[run.kind, run.game].map((text) => text && h('span', { class: 'badge' }, text)));
}
