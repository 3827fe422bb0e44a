// Arrows for moves, rings for drops, and their labels, in units of a square.

import { svg } from './dom.js';

/**
 * The kind is a class, and a label stands on the destination.
 * @typedef {{move: import('./types.js').Move, kind: string, label?: string[]}} Mark
 */

const labelHeight = 0.3;

/** @param {number[]} from @param {number[]} to @param {number} width */
function arrow([x0, y0], [x, y], width) {
  const length = Math.hypot(x - x0, y - y0);
  const degrees = (Math.atan2(y - y0, x - x0) * 180) / Math.PI;
  const [half, head] = [width / 2, 2.4 * width];
  return svg('path', {
    d: `M.25 ${-half}H${length - head}v${-width}L${length} 0l${-head} ${3 * half}v${-width}H.25z`,
    transform: `translate(${x0} ${y0}) rotate(${degrees})`,
  });
}

/** @param {Mark[]} marks @param {(cell: number) => number[]} centre */
export function drawMarks(marks, centre) {
  const placed = marks.filter(({ move }) => move.to >= 0);
  // A label is enough for a drop.
  const shapes = placed
    .filter(({ move, label }) => !label || move.from >= 0)
    .map(({ move, kind, label }) => {
      const [cx, cy] = centre(move.to);
      return svg(
        'g',
        { class: kind },
        move.from < 0 || move.from === move.to
          ? svg('circle', { cx, cy, r: 0.38 })
          : arrow(centre(move.from), [cx, cy], label ? 0.07 : 0.16),
      );
    });
  const labelled = placed.filter(({ label }) => label);
  const labels = labelled.map((mark) => {
    const [parts = [], width] = [mark.label, mark.move.from < 0 ? 92 : 72];
    // Labels on one square stand above one another.
    const rivals = labelled.filter(({ move }) => move.to === mark.move.to);
    const [x, y] = centre(mark.move.to);
    return svg(
      'g',
      {
        class: mark.move.from < 0 ? 'label drop' : 'label',
        'data-move': mark.move.code,
        transform: `translate(${x} ${y + (rivals.indexOf(mark) - (rivals.length - 1) / 2) * labelHeight}) scale(.01)`,
      },
      svg('rect', { x: -width / 2, y: -14, width, height: 28, rx: 14 }),
      svg('text', {}, ...parts),
    );
  });
  return [...shapes, ...labels];
}
