// The board to play on.

import { Board } from './board.js';
import { attempt, button, card, fill, h, refill } from './dom.js';
import { downloads } from './download.js';
import { compact } from './format.js';
import { lineOf, pageLink } from './links.js';
import { MoveInput } from './moveinput.js';
import { MoveList } from './movelist.js';
import { RiskPanel } from './risk.js';
import { Session } from './session.js';
import { setup } from './setup.js';
import { recall, remember } from './storage.js';
import { VoicePanel } from './voice.js';

/** @typedef {import('./types.js').View} View */

const longestLine = 8;

/** @param {import('./types.js').Thought | undefined} thought @param {string} first is the side that scores are for. */
function describeThought(thought, first) {
  if (!thought) return [h('span', { class: 'muted' }, 'The opponent’s score and line appear here.')];
  return [h('strong', {}, thought.score?.text), h('span', {}, thought.line.slice(0, longestLine).join(' ')),
    h('small', {}, `for ${first} · depth ${thought.depth} · ${compact(thought.nodes)} nodes`)];
}

/** @param {import('./types.js').Visit} visit */
export async function playPage({ main, games, query, signal }) {
  const game = games.find((g) => g.name === (query.get('game') ?? recall('play').game)) ?? games[0];
  const saved = recall(`play.${game.name}`);
  const choices = await setup(games, game, saved, signal);
  const seating = () => ({ side: Number(choices.side.value), opponent: choices.opponent.value, level: Number(choices.level.value), language: voice.choice.value });
  /** @type {Session} */
  const session = new Session(game.name, seating, signal, changed);
  const board = new Board(game);
  const input = new MoveInput(board, (move) => session.play(move.code));
  const moves = new MoveList(game, show);
  const risk = new RiskPanel(game.name, signal);
  const [status, announcer] = [h('h1', { id: 'status' }), h('p', { class: 'unseen', role: 'status' })];
  const [thought, occasional] = [h('div', { id: 'thought', class: 'thought' }), h('div', { class: 'row' })];
  const inspect = h('a', { class: 'button small' }, 'See the pruning');
  const commands = {
    undo: () => session.undo(),
    new: () => session.restart(''),
    resign: () => session.resign(),
    flip: () => {
      board.face(1 - board.viewer);
      show(shownPlies);
    },
    repeat: () => voice.say(session.view?.spoken),
  };
  /** @type {VoicePanel} */
  const voice = new VoicePanel(game, session, commands, signal);
  let shownPlies = 0;

  function players() {
    const { side, opponent } = seating();
    return game.sides.map((_, i) => (!opponent ? '' : i === side ? 'You' : choices.opponent.selectedOptions[0].text));
  }

  /** @param {View} view */
  function headline(view) {
    const { side, check } = view.frames[view.plies.length];
    if (view.verdict) return view.verdict;
    if (session.opponentToMove) return `${players()[side]} ${session.stalled ? 'could not move' : 'is thinking…'}`;
    return `${check >= 0 ? 'Check! ' : ''}${seating().opponent ? 'Your move' : `${game.sides[side]} to move`}`;
  }

  /** @param {number} plies */
  function show(plies) {
    const { view } = session;
    if (!view) return;
    shownPlies = plies;
    const latest = plies === view.plies.length;
    const legal = latest && !session.opponentToMove ? view.legal : [];
    const pass = legal.find((move) => move.to < 0);
    board.show(view.frames[plies], view.plies[plies - 1], players());
    input.allow(legal);
    moves.show(view, plies);
    risk.show(latest && !legal.length ? '' : lineOf(view, plies));
    fill(status, latest ? headline(view) : 'An earlier position');
    fill(thought, ...describeThought(session.thoughts.slice(0, plies).findLast(Boolean), game.sides[0]));
    thought.hidden = choices.level.disabled = !seating().opponent;
    inspect.href = pageLink('pruning', { game: game.name, line: lineOf(view, plies) });
    refill(occasional,
      pass && button('Pass', () => session.play(pass.code), { class: 'primary' }),
      legal.length > 0 && view.canDeclare && button('Declare a win', () => session.enter({ line: lineOf(view), declared: true }, 'person'), { class: 'primary' }),
      session.stalled && button('Ask again', () => session.enter(session.state), { class: 'primary' }));
  }

  /** @param {View} view @param {string} cause */
  function changed(view, cause) {
    const { side, opponent, level } = seating();
    const { line, resigned, declared } = session.state;
    remember('play', { game: game.name });
    remember(`play.${game.name}`, { side: String(side), opponent, level: String(level), line, resigned: String(resigned ?? ''), declared: declared ? 'yes' : '' });
    voice.forget();
    show(view.plies.length);
    const moved = cause !== 'other' && resigned === undefined && !declared;
    fill(announcer, moved && `${view.plies.at(-1)?.text}. `, headline(view));
    if (moved) voice.say(view.spoken);
    if (cause === 'other' || !view.verdict) return;
    const prompts = voice.language?.prompts;
    const winner = ['1-0', '0-1'].indexOf(view.result);
    voice.say(winner < 0 ? prompts?.draw : !opponent ? prompts?.gameOver : winner === side ? prompts?.youWin : prompts?.youLose);
  }

  choices.game.addEventListener('change', () => { location.hash = pageLink('play', { game: choices.game.value }); });
  choices.side.addEventListener('change', () => board.face(seating().side));
  for (const select of [choices.side, choices.opponent, choices.level]) select.addEventListener('change', () => attempt(() => session.enter(session.state)));
  moves.listen(signal);

  fill(main, h('div', { class: 'table' }, board.element, h('div', { class: 'stack' },
    h('header', { class: 'turn' }, status, h('div', { class: 'row' }, ...Object.entries({ Undo: commands.undo, Flip: commands.flip, Resign: commands.resign, 'New game': commands.new })
      .map(([label, command]) => button(label, command, { class: 'small', id: label.split(' ')[0].toLowerCase() })))),
    occasional, voice.element, risk.element, card('', thought, moves.element, announcer), card('', choices.element),
    h('div', { class: 'row apart' }, downloads(game, () => ({ ...session.request, players: players().map((name, side) => name || game.sides[side]) })), inspect))));

  // A reload goes on with the game, and does not start the linked one again.
  const linked = query.get('line');
  history.replaceState(null, '', pageLink('play', { game: game.name }));
  board.face(seating().side);
  session.state = { line: saved.line ?? '', resigned: saved.resigned ? Number(saved.resigned) : undefined, declared: !!saved.declared };
  try {
    await (linked === null ? session.enter(session.state) : session.restart(linked));
  } catch (error) {
    // A line that the rules refuse must not leave the page without a board.
    if (!session.view) await session.enter(session.state).catch(() => session.restart(''));
    throw error;
  }
}
