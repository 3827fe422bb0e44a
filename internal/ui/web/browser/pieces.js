// Draws pieces, each in a box of 100 by 100.

import { svg } from './dom.js';

/** @typedef {import('./types.js').Game} Game */

/** @param {number} x @param {number} y @param {number} r */
const ball = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

const plinth = 'M23 88h54v-5q0-7-7-7H30q-7 0-7 7z';

/**
 * The outlines from back to front, and the lines on them.
 * @type {Record<string, {shapes: string[], lines?: string} | undefined>}
 */
const figures = {
  pawn: {
    shapes: ['M43 50c0 11-4 19-11 26h36c-7-7-11-15-11-26z', 'M36 52c0-6 5-10 14-10s14 4 14 10z', ball(50, 32, 12)],
  },
  knight: {
    shapes: [
      'M31 76c0-11 13-15 16-28-4 3-8 4-12 5l-6 6c-5 1-11-3-11-8 5-7 9-13 12-20 2-4 5-7 9-9l1-10 9 8c20 2 28 22 24 56z',
    ],
    lines: 'M54 28c9 6 13 20 12 40M37 33l-1.5 2M24.5 50.5l-.5.5',
  },
  bishop: {
    shapes: [
      'M41 64c-1 5-4 9-9 12h36c-5-3-8-7-9-12z',
      'M50 19C39 27 32 36 32 46c0 6 3 11 8 14h20c5-3 8-8 8-14 0-10-7-19-18-27z',
      'M38 59h24a3.5 3.5 0 0 1 0 7H38a3.5 3.5 0 0 1 0-7z',
      ball(50, 15, 5),
    ],
    lines: 'M57 33l-9 13',
  },
  rook: { shapes: ['M28 17h10v8h7v-8h10v8h7v-8h10v17l-8 7 2 27 4 8H30l4-8 2-27-8-7z'], lines: 'M39 41h22M37 68h26' },
  queen: {
    shapes: [
      'M30 76l2-11-13-33 17 17-2-27 12 24 4-29 4 29 12-24-2 27 17-17-13 33 2 11z',
      ...[
        [18, 30],
        [34, 20],
        [50, 15],
        [66, 20],
        [82, 30],
      ].map(([x, y]) => ball(x, y, 4.5)),
    ],
    lines: 'M36 66h28',
  },
  king: {
    shapes: [
      'M47 7h6v7h7v6h-7v12h-6V20h-7v-6h7z',
      'M31 76l2-11C24 58 17 52 18 43c1-11 15-14 24-6 1-5 4-8 8-8s7 3 8 8c9-8 23-5 24 6 1 9-6 15-15 22l2 11z',
    ],
    lines: 'M37 66h26M43 40c3 6 6 14 7 26 1-12 4-20 7-26',
  },
};

/** A piece is its owner times 32, plus its kind. @param {number} side @param {number} kind */
export const pieceOf = (side, kind) => 32 * side + kind;

/** @param {number} piece */
export const partsOf = (piece) => ({ side: piece >> 5, kind: piece & 31 });

/** @param {Game} game @param {number} piece */
export function pieceName(game, piece) {
  const { side, kind } = partsOf(piece);
  return `${game.sides[side]} ${game.kinds[kind].name.replaceAll('-', ' ')}`;
}

/** @param {Game} game @param {number} piece @param {number} viewer is the side at the bottom. */
export function drawPiece(game, piece, viewer) {
  const { side, kind } = partsOf(piece);
  const { name, symbol } = game.kinds[kind];
  const root = svg('svg', { viewBox: '0 0 100 100', 'aria-hidden': 'true', class: `piece side-${side}` });
  const figure = game.style === 'figures' && figures[name];
  const face = svg('text', { x: 50, y: 57, lang: 'ja' }, symbol || (game.kinds.length > 2 && name[0].toUpperCase()));
  if (figure) {
    root.append(
      ...[...figure.shapes, plinth].map((d) => svg('path', { d })),
      svg('path', { class: 'lines', d: figure.lines }),
    );
  } else if (game.style === 'wedges') {
    // Promoted pieces are written in red.
    face.classList.toggle('promoted', /^promoted|^(tokin|horse|dragon)$/.test(name));
    root.append(
      svg(
        'g',
        { transform: side !== viewer && 'rotate(180 50 50)' },
        svg('path', { d: 'M50 6l29 12 10 75H11l10-75z' }),
        face,
      ),
    );
  } else {
    root.append(svg('path', { d: ball(50, 50, 40) }), face);
  }
  return root;
}
