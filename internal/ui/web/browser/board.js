// Draws a position. It knows no rules.

import { fill, h, refill, set, svg } from './dom.js';
import { drawMarks } from './overlay.js';
import { drawPiece, pieceName, pieceOf } from './pieces.js';

/** @typedef {import('./types.js').Frame} Frame */
/** @typedef {import('./types.js').Move} Move */
/** @typedef {import('./overlay.js').Mark} Mark */

/** @type {Record<string, number[] | undefined>} */
const directions = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Board {
  /** The side at the bottom. */
  viewer = 0;
  /** @type {{frame: Frame, last: Move | undefined, players: string[]} | undefined} */
  shown;
  /** @type {Mark[]} */
  #marks = [];

  /** @param {import('./types.js').Game} game @param {HTMLElement} steps are the buttons that step through its game. */
  constructor(game, steps) {
    this.game = game;
    this.steps = steps;
    this.width = game.files.length;
    this.height = game.ranks.length;
    this.cells = Array.from({ length: this.width * this.height }, (_, cell) => {
      const dark = ((cell % this.width) + Math.floor(cell / this.width)) % 2 === 1;
      return h('div', {
        role: 'gridcell',
        tabindex: -1,
        class: dark ? 'cell dark' : 'cell',
        'data-cell': cell,
        'data-square': this.nameOf(cell),
      });
    });
    this.grid = h('div', { role: 'grid', class: 'grid', 'aria-label': `${game.name} board` });
    this.files = h('div', { class: 'files', 'aria-hidden': 'true' });
    this.ranks = h('div', { class: 'ranks', 'aria-hidden': 'true' });
    this.overlay = svg('svg', { class: 'overlay', viewBox: `0 0 ${this.width} ${this.height}`, 'aria-hidden': 'true' });
    this.seats = [h('div', { class: 'seat' }), h('div', { class: 'seat' })];
    this.text = h('p', { class: 'line' });
    this.surface = h('div', { class: 'surface' }, this.ranks, this.grid, this.overlay, this.files);
    this.element = h('div', { class: `board ${game.style}` });
    this.grid.style.aspectRatio = `${this.width} / ${this.height}`;
    this.grid.addEventListener('keydown', (event) => this.#step(event));
    this.grid.addEventListener('focusin', (event) =>
      this.cells.forEach((cell) => {
        cell.tabIndex = cell === event.target ? 0 : -1;
      }),
    );
    this.cells[this.cells.length - this.width].tabIndex = 0;
    this.face(0);
  }

  /** @param {number} cell */
  nameOf(cell) {
    return this.game.files[cell % this.width] + this.game.ranks[this.height - 1 - Math.floor(cell / this.width)];
  }

  /** Converts between cells and places on the screen, either way. @param {number} index */
  #turn(index) {
    return this.viewer ? this.cells.length - 1 - index : index;
  }

  /** @param {number} cell */
  #locate(cell) {
    return [this.#turn(cell) % this.width, Math.floor(this.#turn(cell) / this.width)];
  }

  /** Puts a side at the bottom. @param {number} viewer */
  face(viewer) {
    this.viewer = viewer;
    const cells = viewer ? [...this.cells].reverse() : this.cells;
    fill(
      this.grid,
      ...this.game.ranks.map((_, row) =>
        h('div', { role: 'row' }, ...cells.slice(row * this.width, (row + 1) * this.width)),
      ),
    );
    const labels = (/** @type {string[]} */ names, /** @type {boolean} */ reversed) =>
      (reversed ? [...names].reverse() : names).map((name) => h('span', {}, name));
    fill(this.files, ...labels(this.game.files, viewer === 1));
    fill(this.ranks, ...labels(this.game.ranks, viewer === 0));
    fill(this.element, this.seats[1 - viewer], this.surface, this.text, this.seats[viewer], this.steps);
    this.seats.forEach((seat, side) => seat.classList.toggle('near', side === viewer));
    if (this.shown) this.show(this.shown.frame, this.shown.last, this.shown.players);
    this.mark(this.#marks);
  }

  /** @param {Frame} frame @param {Move | undefined} last @param {string[]} players */
  show(frame, last, players = []) {
    const before = this.shown?.frame;
    this.shown = { frame, last, players };
    this.surface.hidden = !frame.cells.length;
    fill(this.text, !frame.cells.length && frame.position);
    frame.cells.forEach((piece, cell) => {
      const element = fill(this.cells[cell], piece > 0 && drawPiece(this.game, piece, this.viewer));
      element.classList.toggle('last', cell === last?.from || cell === last?.to);
      element.classList.toggle('check', cell === frame.check);
      this.label(cell, '');
    });
    this.seats.forEach((seat, side) => {
      seat.classList.toggle('to-move', side === frame.side);
      refill(
        seat,
        h(
          'span',
          { class: 'player' },
          h('strong', {}, players[side] || this.game.sides[side]),
          players[side] && h('small', {}, this.game.sides[side]),
        ),
        frame.hands && this.#hand(side, frame.hands[side]),
      );
    });
    if (last && before?.cells[last.from] && !frame.cells[last.from]) this.#slide(last);
  }

  /** Tells a screen reader what is on a cell. @param {number} cell @param {string} remark */
  label(cell, remark) {
    const piece = this.shown?.frame.cells[cell];
    const words = [
      this.nameOf(cell),
      piece ? pieceName(this.game, piece) : 'empty',
      cell === this.shown?.frame.check && 'in check',
      remark,
    ];
    set(this.cells[cell], { 'aria-label': words.filter(Boolean).join(', ') });
  }

  /** @param {number} side @param {number[]} counts */
  #hand(side, counts) {
    return h(
      'div',
      { class: 'hand', role: 'group', 'aria-label': `${this.game.sides[side]}'s hand` },
      ...counts.map((count, kind) => {
        const piece = pieceOf(side, kind);
        return (
          count > 0 &&
          h(
            'button',
            {
              type: 'button',
              'data-held': piece,
              'data-key': piece,
              'aria-label': `${pieceName(this.game, piece)}, ${count} in hand`,
            },
            drawPiece(this.game, piece, this.viewer),
            count > 1 && h('b', {}, String(count)),
          )
        );
      }),
    );
  }

  /** @param {Move} move */
  #slide(move) {
    if (matchMedia('(prefers-reduced-motion: reduce)').matches) return;
    const [[x0, y0], [x1, y1]] = [this.#locate(move.from), this.#locate(move.to)];
    this.cells[move.to].firstElementChild?.animate(
      { translate: [`${100 * (x0 - x1)}% ${100 * (y0 - y1)}%`, '0 0'] },
      { duration: 140, easing: 'ease-out' },
    );
  }

  /** Draws moves over the board. @param {Mark[]} marks */
  mark(marks) {
    this.#marks = marks;
    fill(this.overlay, ...drawMarks(marks, (cell) => this.#locate(cell).map((n) => n + 0.5)));
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const step = directions[event.key];
    if (!step || !(event.target instanceof HTMLElement)) return;
    event.preventDefault();
    const [x, y] = this.#locate(Number(event.target.dataset.cell)).map((n, axis) => n + step[axis]);
    if (x >= 0 && x < this.width && y >= 0 && y < this.height) this.cells[this.#turn(y * this.width + x)].focus();
  }
}
