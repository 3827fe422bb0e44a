// Line charts, drawn at the size at which they are shown so that their text stays legible.

import { fill, h, svg } from './dom.js';

/**
 * @typedef {object} Chart
 * @property {string} label says what the chart shows.
 * @property {string} xLabel
 * @property {{name?: string, points: number[][]}[]} series holds x, y and, for a band, its low and high ends.
 * @property {number[]} range is that of y. What lies beyond it is drawn at its edge.
 * @property {{y: number, label?: string}[]} [levels]
 * @property {number} [height]
 * @property {number} [marker] is an x to point out.
 * @property {(x: number) => void} [pick]
 */

const margin = { left: 44, right: 12, top: 10, bottom: 36 };

/** Returns about so many round numbers of a range. @param {number} low @param {number} high @param {number} count */
function ticks(low, high, count) {
  const rough = (high - low) / count;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((factor) => factor * unit >= rough) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) =>
    Number(((first + i) * step).toPrecision(10)),
  );
}

/** @param {Chart} c @param {number} width @param {number} height */
function draw(c, width, height) {
  const [low, high] = c.range[0] < c.range[1] ? c.range : [c.range[0] - 1, c.range[0] + 1];
  const last = Math.max(1, ...c.series.flatMap((s) => s.points.map(([at]) => at)));
  const [right, bottom] = [width - margin.right, height - margin.bottom];
  const x = (/** @type {number} */ value) => margin.left + (value / last) * (right - margin.left);
  const y = (/** @type {number} */ value) =>
    bottom - ((Math.max(low, Math.min(value, high)) - low) / (high - low)) * (bottom - margin.top);
  const across = (/** @type {number} */ value, /** @type {string} */ kind) =>
    svg('path', { class: kind, d: `M${margin.left} ${y(value)}H${right}` });
  const outline = (/** @type {number[][]} */ points, column = 1) =>
    points.map((point) => `${x(point[0])},${y(point[column])}`);

  const root = svg(
    'svg',
    { width, height, role: 'img', 'aria-label': c.label },
    ...ticks(low, high, height / 45).flatMap((value) => [
      across(value, 'rule'),
      svg('text', { x: margin.left - 6, y: y(value) + 4, class: 'end' }, String(value).replace('-', '−')),
    ]),
    ...ticks(0, last, width / 80)
      .filter(Number.isInteger)
      .map((value) => svg('text', { x: x(value), y: bottom + 16 }, String(value))),
    svg('text', { x: (margin.left + right) / 2, y: height - 3 }, c.xLabel),
    ...(c.levels ?? []).flatMap((level) => [
      across(level.y, 'level'),
      svg('text', { x: margin.left + 6, y: y(level.y) + (level.y > 0 ? 14 : -6), class: 'start' }, level.label),
    ]),
    ...c.series.map(({ points }, i) =>
      svg(
        'g',
        { class: `series-${i}` },
        points[0]?.length > 2 &&
          svg('polygon', { points: [...outline(points, 2), ...outline(points, 3).reverse()].join(' ') }),
        svg('polyline', { points: outline(points).join(' ') }),
        ...points.slice(-1).map(([at, value]) => svg('circle', { cx: x(at), cy: y(value), r: 3 })),
      ),
    ),
    c.marker !== undefined &&
      svg('path', { class: 'marker', d: `M${x(Math.min(c.marker, last))} ${margin.top}V${bottom}` }),
  );
  root.addEventListener('click', (event) => {
    c.pick?.(
      Math.round(((event.clientX - root.getBoundingClientRect().left - margin.left) / (right - margin.left)) * last),
    );
  });
  return root;
}

/** @param {Chart} c */
export function chart(c) {
  const height = c.height ?? 220;
  const plot = h('div', { class: c.pick ? 'plot pickable' : 'plot' });
  plot.style.height = `${height}px`;
  const observer = new ResizeObserver(() => {
    if (plot.clientWidth) fill(plot, draw(c, plot.clientWidth, height));
    else if (!plot.isConnected) observer.disconnect();
  });
  observer.observe(plot);
  return h(
    'figure',
    { class: 'chart' },
    plot,
    c.series.length > 1 && h('figcaption', {}, ...c.series.map((s, i) => h('span', { class: `series-${i}` }, s.name))),
  );
}
