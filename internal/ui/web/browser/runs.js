// The list of what the folder holds.

import { follow, get } from './api.js';
import { card, h, refill } from './dom.js';
import { counted, moment } from './format.js';
import { pageLink, reportLink } from './links.js';
import { badges, standing } from './standing.js';

/** @typedef {import('./types.js').Listing} Listing */

/** @param {import('./types.js').RunSummary} run @param {string} name */
export function runItem(run, name) {
  return h(
    'li',
    { class: 'card run' },
    h(
      'div',
      { class: 'row' },
      h('a', { class: 'name', href: pageLink('run', { path: run.path }), 'data-key': run.path }, name),
      badges(run),
    ),
    h('p', { class: run.fault && 'bad' }, standing(run)),
    h(
      'div',
      { class: 'aside' },
      run.report && h('a', { class: 'button small', href: reportLink(run.report), 'data-key': run.report }, 'Report'),
      h('time', { datetime: run.modified, class: 'muted' }, moment(run.modified)),
    ),
  );
}

/** @param {string} title @param {string[]} paths @param {(path: string) => string} link */
function pathList(title, paths, link) {
  return (
    paths.length > 0 &&
    card(
      title,
      h(
        'ul',
        { class: 'paths' },
        ...paths.map((path) => h('li', {}, h('a', { href: link(path), 'data-key': path }, path))),
      ),
    )
  );
}

/** @param {string} path */
const queueLink = (path) => pageLink('queue', { path });

function welcome() {
  return card(
    'No runs here yet',
    h('p', {}, 'Start one in this folder, and it appears while it plays:'),
    h('pre', {}, 'sentei match learned hand --out first-match'),
    h(
      'div',
      { class: 'row' },
      h('a', { class: 'button primary', href: '#/play' }, 'Play a game'),
      h('a', { class: 'button', href: '#/pruning' }, 'See what is pruned'),
    ),
  );
}

/** @param {import('./types.js').Visit} visit */
export function runsPage({ main, signal }) {
  return follow(
    () => get('runs', {}, signal),
    (/** @type {Listing} */ l) => {
      // A queue's own folder has nothing else to show.
      if (l.queues.join() === '.' && !l.runs.length && !l.reports.length && !l.files.length) {
        location.replace(queueLink('.'));
        return;
      }
      refill(
        main,
        h(
          'header',
          {},
          h('h1', {}, 'Runs'),
          h('p', { class: 'muted' }, `${counted(l.runs.length, 'run')} in the folder “${l.folder}”`),
        ),
        l.partial &&
          h(
            'p',
            { class: 'notice' },
            'The folder is too large to list in full. Serve a smaller one to see everything.',
          ),
        pathList('Queues', l.queues, queueLink),
        l.runs.length
          ? h('ul', { class: 'stack' }, ...l.runs.map((run) => runItem(run, run.path === '.' ? l.folder : run.path)))
          : !l.queues.length && welcome(),
        pathList('Other reports', l.reports, reportLink),
        pathList('Game files', l.files, (path) => pageLink('file', { path })),
      );
    },
    signal,
  );
}
