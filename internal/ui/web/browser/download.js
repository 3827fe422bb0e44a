// Saves a game in the formats that the server can write.

import { post } from './api.js';
import { button, h } from './dom.js';

/** @param {import('./types.js').Game} game @param {() => object} request names the game to save. */
export function downloads(game, request) {
  return h(
    'div',
    { class: 'row downloads', role: 'group', 'aria-label': 'Download' },
    h('span', { class: 'muted' }, 'Download'),
    ...game.formats.map((format) =>
      button(
        format.toUpperCase(),
        async () => {
          const file = await post('export', { ...request(), format });
          const href = URL.createObjectURL(new Blob([file.text], { type: 'application/octet-stream' }));
          h('a', { href, download: file.name }).click();
          setTimeout(() => URL.revokeObjectURL(href), 60_000);
        },
        { class: 'small', 'data-format': format },
      ),
    ),
  );
}
