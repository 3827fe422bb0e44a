// The choice of side, opponent and level.

import { field, h, offer } from './dom.js';

export class Seating {
  #selects = {
    side: h('select', { id: 'side' }),
    opponent: h('select', { id: 'opponent' }),
    level: h('select', { id: 'level' }),
  };
  element = h(
    'div',
    { class: 'fields seating' },
    field('Your side', this.#selects.side),
    field('Opponent', this.#selects.opponent),
    field('Level', this.#selects.level),
  );

  /**
   * @param {import('./types.js').Game} game @param {import('./types.js').Opponent[]} models
   * @param {() => void} changed
   */
  constructor(game, models, changed) {
    this.game = game;
    this.opponents = [...game.opponents, ...models];
    for (const select of Object.values(this.#selects)) {
      select.addEventListener('change', () => {
        this.restore(this.choices);
        changed();
      });
    }
  }

  /** @param {import('./shelf.js').Choices} choices */
  restore({ side, opponent, level = '3' }) {
    offer(
      this.#selects.side,
      this.game.sides.map((name, i) => [String(i), name]),
      side ?? null,
    );
    offer(
      this.#selects.opponent,
      [...this.opponents.map((o) => [o.id, o.name]), ['', 'a second person']],
      opponent ?? null,
    );
    offer(
      this.#selects.level,
      this.game.levels.map((text, i) => [String(i + 1), `${i + 1}: ${text}`]),
      level,
    ).disabled = !this.opponent;
  }

  get choices() {
    return { side: String(this.side), opponent: this.opponent, level: String(this.level) };
  }

  get side() {
    return Number(this.#selects.side.value);
  }

  /** It is empty if a second person plays. */
  get opponent() {
    return this.#selects.opponent.value;
  }

  get level() {
    return Number(this.#selects.level.value);
  }

  /** Who sits on each side. Two people have no names. */
  get names() {
    const engine = this.opponents.find(({ id }) => id === this.opponent);
    return this.game.sides.map((_, side) => (!engine ? '' : side === this.side ? 'You' : engine.name));
  }
}
