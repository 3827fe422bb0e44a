// Turns clicks, drags, touches and keys on a board into one of the server's legal moves.

import { attempt, button, h, set } from './dom.js';
import { drawPiece, pieceOf } from './pieces.js';

/** @typedef {import('./types.js').Move} Move */

const dragPixels = 6;

/** Returns the cell or the piece in hand that an element is part of. @param {EventTarget | null} target */
export function placeOf(target) {
  const place = target instanceof Element && target.closest('[data-cell], [data-held]');
  return place instanceof HTMLElement ? place : undefined;
}

export class MoveInput {
  /** @type {Move[]} */
  #legal = [];
  /** @type {HTMLElement | undefined} */
  #selected;
  #dragged = false;

  /** @param {import('./board.js').Board} board @param {(move: Move) => unknown} play */
  constructor(board, play) {
    this.board = board;
    this.play = play;
    board.element.addEventListener('pointerdown', (event) => this.#drag(event));
    board.element.addEventListener('click', (event) => {
      if (!this.#dragged) this.#pick(placeOf(event.target));
    });
    board.element.addEventListener('keydown', (event) => {
      if (event.key === 'Escape') this.#select(undefined);
      if (!placeOf(event.target) || (event.key !== 'Enter' && event.key !== ' ')) return;
      event.preventDefault();
      this.#pick(placeOf(event.target));
    });
  }

  /** Sets the moves that can be made. Call it after each drawing of the board. @param {Move[]} [legal] */
  allow(legal = this.#legal) {
    this.#legal = legal;
    this.#select(undefined);
  }

  /**
   * With nothing selected, these are the moves that put a piece down without a hand.
   * @param {HTMLElement | undefined} place
   */
  #movesFrom(place) {
    const frame = this.board.shown?.frame;
    if (!place) return this.#legal.filter((move) => move.from < 0 && !frame?.hands);
    if (place.dataset.cell) return this.#legal.filter((move) => move.from === Number(place.dataset.cell));
    return this.#legal.filter(
      (move) => move.from < 0 && pieceOf(frame?.side ?? 0, move.kind) === Number(place.dataset.held),
    );
  }

  /** @param {HTMLElement | undefined} selected */
  #select(selected) {
    this.#selected = selected;
    const targets = new Set(this.#movesFrom(selected).flatMap((move) => [move.to, move.onto]));
    for (const place of [...this.board.element.querySelectorAll('[data-cell], [data-held]')].flatMap(
      (element) => placeOf(element) ?? [],
    )) {
      place.classList.toggle('movable', this.#movesFrom(place).length > 0);
      place.classList.toggle('selected', place === selected);
      set(place, { [place.dataset.cell ? 'aria-selected' : 'aria-pressed']: String(place === selected) });
    }
    this.board.cells.forEach((element, cell) => {
      element.classList.toggle('target', targets.has(cell));
      this.board.label(cell, targets.has(cell) ? 'legal move' : '');
    });
  }

  /** @param {HTMLElement | undefined} place */
  #pick(place) {
    const moves = this.#movesFrom(this.#selected).filter((move) =>
      [move.to, move.onto].includes(Number(place?.dataset.cell)),
    );
    if (moves.length === 1) this.#commit(moves[0]);
    else if (moves.length > 1) this.#choose(moves);
    else this.#select(place && place !== this.#selected && this.#movesFrom(place).length ? place : undefined);
  }

  /** @param {Move} move */
  #commit(move) {
    this.#select(undefined);
    attempt(() => this.play(move));
  }

  /** Asks which of several moves between two squares is meant. @param {Move[]} moves */
  #choose(moves) {
    const { game, shown } = this.board;
    const side = shown?.frame.side ?? 0;
    const dialog = h('dialog', { class: 'choice', 'aria-label': 'Choose the piece' });
    const options = [...moves]
      .sort((a, b) => b.promoted - a.promoted)
      .map((move) => {
        const kind = move.promoted || move.kind;
        const option = button(
          drawPiece(game, pieceOf(side, kind), side),
          () => {
            dialog.close();
            // The position may have changed by voice meanwhile.
            if (this.#legal.includes(move)) this.#commit(move);
          },
          { 'data-move': move.code, 'aria-label': `${game.kinds[kind].name}, ${move.text}` },
        );
        option.append(move.text);
        return option;
      });
    dialog.append(
      h('div', {}, ...options),
      button('Cancel', () => dialog.close(), { class: 'quiet' }),
    );
    dialog.addEventListener('close', () => dialog.remove());
    // Keys in the dialog are not keys on the board.
    dialog.addEventListener('keydown', (event) => event.stopPropagation());
    this.board.element.append(dialog);
    dialog.showModal();
  }

  /** @param {PointerEvent} start */
  #drag(start) {
    this.#dragged = false;
    const place = placeOf(start.target);
    const piece = place?.querySelector('svg');
    if (!place || !piece || start.button !== 0 || !start.isPrimary || !this.#movesFrom(place).length) return;
    const dragging = new AbortController();
    const options = { signal: dragging.signal };
    const finish = () => {
      dragging.abort();
      piece.classList.remove('lifted');
      piece.style.translate = '';
      // The click that ends a drag comes first, and is ignored.
      setTimeout(() => {
        this.#dragged = false;
      });
    };
    addEventListener(
      'pointermove',
      (event) => {
        const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
        if (!this.#dragged && Math.hypot(x, y) < dragPixels) return;
        if (!this.#dragged) this.#select(place);
        this.#dragged = true;
        piece.classList.add('lifted');
        piece.style.translate = `${x}px ${y}px`;
      },
      options,
    );
    addEventListener(
      'pointerup',
      (event) => {
        finish();
        const target = placeOf(document.elementFromPoint(event.clientX, event.clientY));
        if (this.#dragged && target !== place) this.#pick(target);
      },
      options,
    );
    addEventListener('pointercancel', finish, options);
  }
}
