// Sets up a position piece by piece. The server says whether the rules allow it.

import { post, successive } from './api.js';
import { attempt, button, card, field, fill, h, offer, set } from './dom.js';
import { capital } from './format.js';
import { placeOf } from './moveinput.js';
import { drawPiece, partsOf, pieceName, pieceOf } from './pieces.js';

/** @typedef {import('./types.js').Frame} Frame */

/** The tools other than pieces. */
const [mover, eraser] = [-1, 0];

export class Editor {
  /** @type {Frame | undefined} */
  #frame;
  #tool = mover;
  /** The cell whose piece the mover holds. @type {number | undefined} */
  #lifted;
  #position = '';
  #next = () => new AbortController().signal;
  #side = h('select', { id: 'to-move' });
  #verdict = h('p', { id: 'setup-verdict', role: 'status' });
  #done = button('Done', () => this.finish(this.#position), { id: 'done', class: 'primary' });
  #tools = h('div', { class: 'stack' });

  /**
   * @param {import('./board.js').Board} board
   * @param {(position?: string) => unknown} finish is given nothing on Cancel.
   */
  constructor(board, finish) {
    this.board = board;
    this.finish = finish;
    board.element.addEventListener('click', (event) => this.#touch(event.target));
    board.element.addEventListener('keydown', (event) => {
      if (placeOf(event.target) && (event.key === 'Enter' || event.key === ' ')) this.#touch(event.target);
    });
    this.#side.addEventListener(
      'change',
      () => this.#frame && this.#show({ ...this.#frame, side: Number(this.#side.value) }),
    );
  }

  get active() {
    return !!this.#frame;
  }

  /** Returns the tools. @param {Frame} frame @param {Frame} start @param {AbortSignal} signal */
  open(frame, start, signal) {
    const { game } = this.board;
    const tool = (/** @type {number} */ which, /** @type {import('./dom.js').Child} */ face, name = '') =>
      button(face, () => this.#take(which), {
        'data-tool': which,
        'aria-label': name || undefined,
        title: name || undefined,
      });
    fill(
      this.#tools,
      ...game.sides.map((_, side) =>
        h(
          'div',
          { class: `palette ${game.style}` },
          ...game.kinds
            .slice(1)
            .map((__, i) => pieceOf(side, i + 1))
            .map((piece) => tool(piece, drawPiece(game, piece, this.board.viewer), pieceName(game, piece))),
        ),
      ),
      h(
        'div',
        { class: 'row' },
        tool(mover, 'Move'),
        tool(eraser, 'Remove'),
        button('Clear', () => this.#show({ ...start, cells: start.cells.map(() => 0) }), { id: 'clear' }),
        button('Start position', () => this.#show(start)),
      ),
    );
    this.#next = successive(signal);
    this.#show(frame);
    this.#take(mover);
    return card(
      'Set up a position',
      this.#tools,
      h(
        'p',
        { class: 'fine' },
        `Choose a piece or Remove, then the squares${start.hands ? ' or hands' : ''} to use it on.`,
      ),
      this.#verdict,
      h(
        'div',
        { class: 'row ends' },
        field('To move', this.#side),
        this.#done,
        button('Cancel', () => this.finish()),
      ),
    );
  }

  close() {
    this.#frame = this.#lifted = undefined;
  }

  /** @param {number} tool */
  #take(tool) {
    this.#tool = tool;
    this.#lift(undefined);
    for (const choice of this.#tools.querySelectorAll('[data-tool]'))
      set(choice, { 'aria-pressed': String(choice.getAttribute('data-tool') === String(tool)) });
  }

  /** @param {number | undefined} lifted */
  #lift(lifted) {
    this.#lifted = lifted;
    this.board.cells.forEach((element, cell) => element.classList.toggle('selected', cell === lifted));
  }

  /** @param {EventTarget | null} target */
  #touch(target) {
    if (!this.#frame || !(target instanceof Element)) return;
    const frame = structuredClone(this.#frame);
    const { cell, held } = placeOf(target)?.dataset ?? {};
    const hand = frame.hands?.[this.board.seats.findIndex((seat) => seat.contains(target))];
    if (cell && this.#tool === mover && this.#lifted === undefined) {
      this.#lift(frame.cells[Number(cell)] ? Number(cell) : undefined);
      return;
    }
    let piece = Math.max(this.#tool, eraser);
    if (this.#lifted !== undefined && (cell || hand))
      [piece, frame.cells[this.#lifted]] = [frame.cells[this.#lifted], 0];
    if (cell) frame.cells[Number(cell)] = piece === this.#frame.cells[Number(cell)] && this.#tool !== mover ? 0 : piece;
    else if (hand && piece) hand[partsOf(piece).kind]++;
    else if (hand && held && this.#tool === eraser) hand[partsOf(Number(held)).kind]--;
    else return;
    this.#show(frame);
  }

  /** @param {Frame} frame */
  #show(frame) {
    const { game } = this.board;
    this.#frame = { ...frame, check: -1 };
    this.#lift(undefined);
    this.board.show(this.#frame, undefined);
    offer(
      this.#side,
      game.sides.map((name, side) => [String(side), name]),
      String(frame.side),
    );
    this.#done.disabled = true;
    attempt(async () => {
      const { position, fault } = await post(
        'setup',
        { game: game.name, cells: frame.cells, hands: frame.hands, side: frame.side },
        this.#next(),
      );
      [this.#position, this.#done.disabled] = [position, !position];
      fill(this.#verdict, position || `${capital(fault)}.`).className = position ? 'line' : 'notice';
    });
  }
}
