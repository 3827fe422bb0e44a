// Shows the page that the address names.

import { analysisPage } from './analysis.js';
import { get } from './api.js';
import { attempt, button, fill, h, set, warn } from './dom.js';
import { filePage } from './gamelist.js';
import { lacksKanji } from './legible.js';
import { playPage } from './play.js';
import { pruningPage } from './pruning.js';
import { queuePage } from './queue.js';
import { replayPage } from './replay.js';
import { runPage } from './run.js';
import { runsPage } from './runs.js';
import { recall, remember } from './storage.js';

/** @type {Map<string, {title: string, section: string, show: (visit: import('./types.js').Visit) => unknown}>} */
const pages = new Map([
  ['', { title: 'Runs', section: 'runs', show: runsPage }],
  ['run', { title: 'Run', section: 'runs', show: runPage }],
  ['queue', { title: 'Queue', section: 'runs', show: queuePage }],
  ['file', { title: 'Games', section: 'runs', show: filePage }],
  ['replay', { title: 'Replay', section: 'runs', show: replayPage }],
  ['pruning', { title: 'Pruning', section: 'pruning', show: pruningPage }],
  ['analysis', { title: 'Analysis', section: 'analysis', show: analysisPage }],
  ['play', { title: 'Play', section: 'play', show: playPage }],
]);

const main = /** @type {HTMLElement} */ (document.querySelector('main'));
let visit = new AbortController();
/** @type {import('./types.js').Game[] | undefined} */
let games;

/** Leaves out a language whose replies could not be read. @param {AbortSignal} signal */
async function loadGames(signal) {
  /** @type {import('./types.js').Game[]} */
  const all = await get('games', {}, signal);
  return all.map((game) => ({
    ...game,
    languages: game.languages.filter(({ tag }) => !lacksKanji || !tag.startsWith('ja')),
  }));
}

async function route() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const [name, query] = location.hash.slice(2).split('?');
  const page = pages.get(name);
  warn('');
  fill(main, !page && h('h1', {}, 'There is no such page'));
  if (!page) return;
  document.title = `${page.title} · Sentei`;
  for (const link of document.querySelectorAll('nav a')) {
    set(link, { 'aria-current': link.getAttribute('data-section') === page.section && 'page' });
  }
  try {
    games ??= await loadGames(signal);
    await page.show({ main, games, query: new URLSearchParams(query), signal });
  } catch (error) {
    if (!signal.aborted && !main.firstChild)
      fill(
        main,
        h('h1', {}, 'This page could not be loaded'),
        h('p', {}, button('Try again', route, { id: 'again', class: 'primary' })),
      );
    throw error;
  }
}

const root = document.documentElement;
set(root, { 'data-theme': recall('look').theme, 'data-letters': lacksKanji });
document.getElementById('theme')?.addEventListener('click', () => {
  const dark = root.dataset.theme ? root.dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  root.dataset.theme = dark ? 'light' : 'dark';
  remember('look', { theme: root.dataset.theme });
});

addEventListener('hashchange', () => {
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
  attempt(route);
});
attempt(route);
