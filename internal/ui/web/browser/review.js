// Shows each judge's decisions beside the truth, and the model's reasons for one move.

import { button, card, fill, h, set, stat, table } from './dom.js';
import { capital, percent, signed } from './format.js';
import { termKey, termRow } from './term.js';

/** @typedef {import('./types.js').MoveReview} MoveReview */

const termsShown = 6;

/** The scale is in logits, since what matters happens at small probabilities. @param {number} probability */
const scaled = (probability) =>
  `${Math.max(2, Math.min(100, (100 * (Math.log(probability / (1 - probability)) + 9)) / 12))}%`;

/** @param {MoveReview} move */
function chance(move) {
  if (!move.terms.length) return '–';
  const [bar, threshold] = [h('i', { class: move.probability < move.threshold && 'under' }), h('b')];
  bar.style.width = scaled(move.probability);
  threshold.style.left = scaled(move.threshold);
  return h(
    'span',
    { class: 'chance' },
    h('span', { class: 'meter' }, bar, threshold),
    h('span', {}, percent(move.probability)),
  );
}

/** @param {MoveReview} move @param {number} judge */
function decision(move, judge) {
  if (!move.skips[judge]) return h('span', { class: 'muted' }, 'searched');
  const title = move.wholesale[judge] && 'Skipped together with all the remaining quiet moves';
  return h(
    'span',
    { class: move.matters ? 'badge wrong' : 'badge right', title },
    move.matters ? 'wrong skip' : 'safe skip',
  );
}

/** @param {MoveReview} move */
function explanation(move) {
  const rest = move.terms.slice(termsShown);
  const sum = rest.reduce((total, term) => total + term.logit, 0);
  const widest = Math.max(1, Math.abs(sum), ...move.terms.map((term) => Math.abs(term.logit)));
  const row = (/** @type {import('./types.js').Term} */ term) =>
    termRow(
      h(
        'span',
        { class: 'inputs' },
        ...term.inputs.map(({ name, value }) => h('span', {}, `${capital(name)}: `, h('b', {}, value))),
      ),
      term.logit,
      widest,
    );
  return card(
    `Why ${move.text} gets ${percent(move.probability)}`,
    h(
      'p',
      { class: 'fine' },
      'The model looks up each group of facts in a table for this depth, and adds the results ',
      'to get the log-odds of beating alpha. A pawn is 100. ',
      move.threshold > 0
        ? `Below ${percent(move.threshold)} the model skips a move, unless a guard protects it.`
        : 'The model is set not to skip such a move on its own account.',
    ),
    h(
      'div',
      {},
      termKey('skip', 'search'),
      ...move.terms.slice(0, termsShown).map(row),
      rest.length > 0 &&
        h('details', {}, h('summary', {}, `${rest.length} more, together ${signed(sum, 2)}`), ...rest.map(row)),
    ),
  );
}

/**
 * @param {import('./types.js').Review} review
 * @param {(move: MoveReview) => void} point
 */
export function reviewPanel(review, point) {
  const judges = ['Hand-tuned rules', 'Learned model'].slice(0, review.judges.length);
  const reasons = h('div', { id: 'reasons' });
  // The moves that matter come first, and otherwise the search's order stays.
  const moves = review.moves.toSorted((a, b) => Number(b.matters) - Number(a.matters));
  const list = table(
    ['Move', 'Chance', ...judges, '#Full search'],
    moves.map((move, i) => [
      button(move.text, () => choose(i), { class: 'quiet small' }),
      chance(move),
      ...judges.map((_, judge) => decision(move, judge)),
      h(
        move.matters ? 'strong' : 'span',
        { class: move.matters ? 'good' : 'muted' },
        move.matters && h('span', { role: 'img', 'aria-label': 'beats alpha' }, '▲ '),
        move.score.text,
      ),
    ]),
  );
  const rows = [...list.querySelectorAll('tbody tr')];
  list.classList.add('verdicts');
  rows.forEach((row, i) => row.addEventListener('click', () => choose(i)));

  /** @param {number} index */
  function choose(index) {
    rows.forEach((row, i) => set(row, { 'aria-current': i === index && 'true' }));
    point(moves[index]);
    fill(reasons, moves[index].terms.length > 0 && explanation(moves[index]));
  }

  choose(0);
  return [
    ...review.warnings.map((warning) => h('p', { class: 'notice' }, warning)),
    review.inCheck && h('p', { class: 'notice' }, 'The side to move is in check, where no model is asked.'),
    h(
      'div',
      { class: 'stats' },
      stat(
        'Moves that beat alpha',
        `${moves.filter((move) => move.matters).length} of ${moves.length}`,
        `alpha is ${review.alpha.text}`,
      ),
      ...judges.map((name, judge) => {
        const skipped = moves.filter((move) => move.skips[judge]);
        const wrong = skipped.filter((move) => move.matters).length;
        return stat(
          name,
          `${skipped.length} skipped`,
          h('span', { class: wrong ? 'bad' : 'good' }, `${wrong || 'none'} of them wrongly`),
        );
      }),
    ),
    card(
      '',
      list,
      h(
        'p',
        { class: 'fine' },
        'Chance is the model’s probability that the move beats alpha, and the tick its threshold for skipping. ',
        'Full search is the mover’s score with no pruning, and ▲ marks one above alpha. ',
        'Choose a move for the model’s reasons.',
      ),
    ),
    reasons,
  ];
}
