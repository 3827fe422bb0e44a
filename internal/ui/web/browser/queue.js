// A queue: its tests, its workers and its history.

import { follow, get } from './api.js';
import { card, h, refill, table } from './dom.js';
import { counted, moment, whole } from './format.js';
import { pageLink } from './links.js';

/** @typedef {import('./types.js').QueueView} QueueView */

/** @type {Record<string, string | undefined>} */
const tones = {
  running: 'live',
  playing: 'live',
  passed: 'right',
  failed: 'wrong',
  error: 'wrong',
  unable: 'wrong',
  blocked: 'halted',
  stopped: 'halted',
  undecided: 'halted',
  silent: 'halted',
};

/** @param {string} state */
const stateBadge = (state) => h('span', { class: `badge ${tones[state] ?? ''}` }, state);

/** @param {import('./types.js').QueuedTest} test */
function testItem(test) {
  const title = `${test.id}. ${test.name}`;
  const commits = test.commits?.map((commit) => commit.slice(0, 10)).join(' vs ');
  const facts = [
    test.conditions,
    commits,
    test.priority !== 0 && `priority ${test.priority}`,
    test.after && `once test ${test.after} has passed`,
  ];
  const time = test.ended ?? test.added;
  return h(
    'li',
    { class: 'card run', 'data-test': test.id },
    h(
      'div',
      { class: 'row' },
      test.run
        ? h('a', { class: 'name', href: pageLink('run', { path: test.run }), 'data-key': test.run }, title)
        : h('span', { class: 'name' }, title),
      stateBadge(test.state),
    ),
    h(
      'div',
      {},
      test.games > 0 && h('p', {}, `${counted(test.games, 'game')}: ${test.result ?? ''}`),
      h('p', { class: 'muted' }, facts.filter(Boolean).join(' · ')),
      test.problem && h('p', { class: 'bad problem' }, test.problem),
    ),
    h('div', { class: 'aside' }, h('time', { datetime: time, class: 'muted' }, moment(time))),
  );
}

/** @param {QueueView} queue */
function workerCard({ workers }) {
  if (!workers.length) return card('Workers', h('p', { class: 'muted' }, 'No worker has joined.'));
  const rows = workers.map((w) => [
    w.name,
    stateBadge(w.state),
    w.jobs ? whole(w.jobs) : '–',
    whole(w.done),
    w.scale ? `×${w.scale.toFixed(2)}` : '–',
  ]);
  return card(
    'Workers',
    table(['Name', 'State', '#Jobs', '#Pairs', '#Clock'], rows),
    ...workers.map((w) => w.problem && h('p', { class: 'notice' }, `${w.name}: ${w.problem}`)),
  );
}

/** @param {string} id @param {string} title @param {import('./types.js').QueuedTest[]} tests @param {string} none */
const testList = (id, title, tests, none) =>
  h(
    'section',
    { id, class: 'stack' },
    h('h2', {}, title),
    tests.length ? h('ul', { class: 'stack' }, ...tests.map(testItem)) : h('p', { class: 'muted' }, none),
  );

/** @param {import('./types.js').Visit} visit */
export function queuePage({ main, query, signal }) {
  const [path, page] = [query.get('path') ?? '.', Number(query.get('page'))];
  const turn = (/** @type {string} */ label, /** @type {number} */ to) =>
    h('a', { class: 'button small', href: pageLink('queue', { path, page: String(to) }), 'data-key': label }, label);
  return follow(
    () => get('queue', { path, page: String(page) }, signal),
    (/** @type {QueueView} */ queue) =>
      refill(
        main,
        h(
          'header',
          {},
          h('h1', {}, path === '.' ? 'Queue' : `Queue ${path}`),
          h('p', { class: 'muted' }, `${counted(queue.pending.length, 'test')} to play, ${whole(queue.ended)} ended`),
        ),
        !queue.serving && h('p', { class: 'notice' }, 'Nothing plays until “sentei queue serve” runs here.'),
        page === 0 && testList('pending', 'To play', queue.pending, 'Add a test with “sentei queue add”.'),
        page === 0 && queue.serving && h('div', { id: 'workers' }, workerCard(queue)),
        testList('history', 'History', queue.history, 'No test has ended yet.'),
        h(
          'div',
          { class: 'row' },
          page > 0 && turn('Later tests', page - 1),
          queue.more && turn('Earlier tests', page + 1),
        ),
      ),
    signal,
  );
}
