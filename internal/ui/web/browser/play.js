// The board to play on.

import { aside, get, successive } from './api.js';
import { Board } from './board.js';
import { chosenGame, gameChooser } from './chooser.js';
import { attempt, button, card, fill, h, refill } from './dom.js';
import { downloads } from './download.js';
import { compact } from './format.js';
import { lineOf, pageLink, studyLinks } from './links.js';
import { MoveInput } from './moveinput.js';
import { MoveList } from './movelist.js';
import { recentGames } from './recent.js';
import { RiskPanel } from './risk.js';
import { Seating } from './seating.js';
import { Session } from './session.js';
import { Shelf } from './shelf.js';
import { VoicePanel } from './voice.js';

/** @typedef {import('./types.js').View} View */

const longestLine = 8;

/** @param {import('./types.js').Thought | undefined} thought @param {string} first is the side that scores are for. */
function describeThought(thought, first) {
  if (!thought) return [h('span', { class: 'muted' }, 'The opponent’s score and line appear here.')];
  return [
    h('strong', {}, thought.score?.text),
    h('span', {}, thought.line.slice(0, longestLine).join(' ')),
    h('small', {}, `for ${first} · depth ${thought.depth} · ${compact(thought.nodes)} nodes`),
  ];
}

/** @param {import('./types.js').Visit} visit */
export async function playPage(visit) {
  const { main, games, query, signal } = visit;
  const game = chosenGame(visit);
  const shelf = new Shelf(game.name);
  const seating = new Seating(game, await get('models', { game: game.name }, signal), () =>
    attempt(() => session.view && session.enter(session.state)),
  );
  /** @type {Session} */
  const session = new Session(game.name, seating, shelf, signal, changed);
  const moves = new MoveList(game, show);
  const board = new Board(game, moves.steps);
  const input = new MoveInput(board, (move) => session.play(move.code));
  const risk = new RiskPanel(game.name, signal);
  const [status, announcer] = [h('h1', { id: 'status' }), h('p', { class: 'unseen', role: 'status' })];
  const [thought, occasional, links] = [
    h('div', { id: 'thought', class: 'thought' }),
    h('div', { class: 'row' }),
    h('div', { class: 'row' }),
  ];
  const recent = h('section', { id: 'recent', class: 'card' });
  const commands = {
    undo: () => session.undo(),
    new: () => session.restart(''),
    resign: () => session.resign(),
    flip: () => {
      board.face(1 - board.viewer);
      input.allow();
    },
    repeat: () => voice.say(session.view?.spoken),
  };
  const [undo, flip, resign, restart] = Object.entries({
    Undo: commands.undo,
    Flip: commands.flip,
    Resign: commands.resign,
    'New game': commands.new,
  }).map(([label, command]) => button(label, command, { class: 'small', id: label.split(' ')[0].toLowerCase() }));
  /** @type {VoicePanel} */
  const voice = new VoicePanel(game, session, commands, signal);
  const nextLook = successive(signal);
  let seatedAt = -1;

  /** @param {View} view */
  function headline(view) {
    const { side, check } = view.frames[view.plies.length];
    if (view.verdict) return view.verdict;
    if (session.opponentToMove) return `${seating.names[side]} ${session.stalled ? 'could not move' : 'is thinking…'}`;
    return `${check >= 0 ? 'Check! ' : ''}${seating.opponent ? 'Your move' : `${game.sides[side]} to move`}`;
  }

  /** @param {number} plies */
  function show(plies) {
    const { view } = session;
    if (!view) return;
    if (plies !== session.shown) voice.forget();
    session.shown = plies;
    const [look, latest] = [nextLook(), !session.lookingBack];
    const legal = latest && !session.opponentToMove ? view.legal : [];
    const pass = legal.find((move) => move.to < 0);
    board.show(view.frames[plies], view.plies[plies - 1], session.players);
    input.allow(legal);
    if (!latest) attempt(async () => input.allow((await aside('position', session.shownRequest, look)).legal));
    moves.show(view, plies);
    risk.show(latest && !legal.length ? '' : lineOf(view, plies));
    fill(status, latest ? headline(view) : 'An earlier position');
    fill(
      thought,
      ...describeThought(session.state.notes.slice(0, plies).findLast((note) => note.thought)?.thought, game.sides[0]),
    );
    [thought.hidden, undo.disabled, resign.disabled] = [!seating.opponent, !session.canUndo, !!view.verdict];
    fill(links, ...studyLinks(game.name, lineOf(view, plies)));
    refill(
      occasional,
      !latest &&
        h('p', { class: 'fine' }, 'A move here starts another game, and this one stays among the recent games.'),
      pass && button('Pass', () => session.play(pass.code), { class: 'primary' }),
      legal.length > 0 && view.canDeclare && button('Declare a win', () => session.declare(), { class: 'primary' }),
      legal.length > 0 && view.canDeclareDraw && button('Declare a draw', () => session.declare()),
      session.stalled && button('Ask again', () => session.enter(session.state), { class: 'primary' }),
    );
  }

  function listGames() {
    refill(
      recent,
      ...recentGames(shelf, session.state.id, (id) => session.enter(shelf.take(id) ?? session.state, 'opened')),
    );
  }

  /** @param {View} view @param {import('./session.js').Cause} cause */
  function changed(view, cause) {
    // A reload goes on with this tab's game, and does not start a linked one again.
    history.replaceState(null, '', pageLink('play', { game: game.name, id: session.state.id }));
    if (seatedAt !== seating.side) board.face((seatedAt = seating.side));
    voice.forget();
    show(view.plies.length);
    listGames();
    const played = cause === 'person' || cause === 'opponent';
    const moved = played && session.state.resigned === undefined && !session.state.declared;
    fill(announcer, moved && `${view.plies.at(-1)?.text}. `, headline(view));
    if (moved) voice.say(view.spoken);
    if (!played || !view.verdict) return;
    const prompts = voice.language?.prompts;
    const winner = ['1-0', '0-1'].indexOf(view.result);
    voice.say(
      winner < 0
        ? prompts?.draw
        : !seating.opponent
          ? prompts?.gameOver
          : winner === seating.side
            ? prompts?.youWin
            : prompts?.youLose,
    );
  }

  async function begin() {
    const [kept, linked] = [shelf.take(query.get('id')), query.get('line')];
    seating.restore(kept ?? {});
    try {
      await (linked === null && kept ? session.enter(kept) : session.restart(linked ?? '', kept));
    } catch (error) {
      // Whatever went wrong, the stored games stay as they are.
      if (!session.view) {
        fill(status, 'The game could not be loaded');
        fill(occasional, button('Try again', begin, { id: 'again', class: 'primary' }));
        listGames();
      }
      throw error;
    }
  }

  moves.listen(signal);
  addEventListener('storage', listGames, { signal });
  fill(
    main,
    h(
      'div',
      { class: 'table' },
      h(
        'header',
        {},
        h('div', { class: 'title' }, status, gameChooser(games, game, 'play')),
        h('div', { class: 'row' }, undo, flip, resign, restart),
      ),
      board.element,
      h(
        'div',
        { class: 'stack' },
        occasional,
        voice.element,
        risk.element,
        card('', thought, moves.element, announcer),
        card('', seating.element),
        h(
          'div',
          { class: 'row apart' },
          downloads(game, () => ({
            ...session.request(),
            players: session.players.map((name, side) => name || game.sides[side]),
          })),
          links,
        ),
        recent,
      ),
    ),
  );
  await begin();
}
