// Says in words how a run stands.

import { h } from './dom.js';
import { counted, whole } from './format.js';

/** @typedef {import('./types.js').RunSummary} RunSummary */

/** Counts the games in so many of a match's pairs. @param {RunSummary} run @param {number} pairs */
export const gamesIn = (run, pairs) => (run.singles ? pairs : 2 * pairs);

/** @param {RunSummary} run */
function withoutGames(run) {
  const subject = run.kind === 'run' ? 'The experiment' : run.kind === 'suite' ? 'The test suite' : '';
  if (!subject) return 'This folder holds working data, and no results.';
  if (run.live) return `${subject} is under way.`;
  if (run.interrupted) return `${subject} has no verdict yet.`;
  return run.report ? `${subject}’s verdict is in its report.` : `${subject} stopped before it had a report.`;
}

/** @param {RunSummary} run */
export function standing(run) {
  const { match } = run;
  if (run.fault) return `It cannot be read: ${run.fault}`;
  if (run.kind === 'tuning run') return `${whole(run.pairs)} of ${counted(run.planned, 'tuning pair')} played.`;
  if (!match) return withoutGames(run);
  if (!run.pairs) return `No ${run.singles ? 'game' : 'pair of games'} has finished yet.`;
  if ('ratings' in match) return `After ${counted(gamesIn(run, run.pairs), 'game')}: ${run.conclusion}`;
  const [first, second] = match.players.map((player) => player.name);
  const unbounded = run.elo[0].endsWith('?') ? ', too few to bound it either way' : '';
  const lead = `${run.elo[0]} Elo after ${counted(match.games, 'game')}${unbounded}`;
  return `${first} against ${second}: ${lead}. ${run.conclusion}`;
}

/** Says that a run's figures are not its last word, if that is so. @param {RunSummary} run */
export function caveat(run) {
  const [played, planned] = [gamesIn(run, run.pairs), gamesIn(run, run.planned)];
  const progress = run.match && planned > played ? ` after ${whole(played)} of ${counted(planned, 'game')}` : '';
  const test = run.undecided ? ', with its test undecided' : '';
  const text = run.interrupted
    ? `Interrupted${progress}${test}. The same command with the same --out goes on from here.`
    : run.undecided && 'The test stopped undecided: it has neither passed nor failed.';
  return text && h('p', { class: 'notice' }, text);
}

/** @param {RunSummary} run */
export function badges(run) {
  return h(
    'span',
    { class: 'row' },
    run.live && h('span', { class: 'badge live' }, 'live'),
    run.interrupted && h('span', { class: 'badge halted' }, 'interrupted'),
    run.undecided && h('span', { class: 'badge halted' }, 'undecided'),
    run.behind && h('span', { class: 'badge' }, 'reading…'),
    ...[run.kind, run.game].map((text) => text && h('span', { class: 'badge' }, text)),
  );
}
