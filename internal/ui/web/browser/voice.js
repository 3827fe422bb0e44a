// The panel in which moves are said or typed. The server works out what they mean.

import { post } from './api.js';
import { attempt, button, card, fill, h, offer, set, svg } from './dom.js';
import { Speech, canListen, canSpeak } from './speech.js';
import { recall, remember } from './storage.js';

const typeInstead = 'You can type the same phrases.';
const mostCandidatesShown = 8;

export class VoicePanel {
  /** The moves between which the last question asked. @type {string[]} */
  #pending = [];
  /** The command that waits for a yes. */
  #unconfirmed = '';

  /**
   * @param {import('./types.js').Game} game @param {import('./session.js').Session} session
   * @param {Record<string, (() => unknown) | undefined>} commands @param {AbortSignal} signal
   */
  constructor(game, session, commands, signal) {
    this.game = game;
    this.session = session;
    this.commands = commands;
    this.signal = signal;
    const tongue = (/** @type {string} */ tag) => tag.split('-')[0];
    const preferred =
      recall('languages')[game.name] ??
      game.languages.find(({ tag }) => tongue(tag) === tongue(navigator.language))?.tag;
    this.choice = offer(
      h('select', { id: 'language', class: 'small', 'aria-label': 'Language' }),
      game.languages.map(({ tag, name }) => [tag, name]),
      preferred,
    );
    this.aloud = h('input', { id: 'aloud', type: 'checkbox', disabled: !canSpeak });
    this.phrase = h('input', {
      id: 'phrase',
      'aria-label': 'Type a move',
      autocomplete: 'off',
      autocapitalize: 'off',
      spellcheck: 'false',
      maxlength: 120,
    });
    this.reply = h('div', { id: 'reply', class: 'row', role: 'status' });
    this.examples = h('span');
    this.notice = h('p', { id: 'speech-notice', class: 'notice', role: 'status' });
    this.speech = new Speech(
      () => this.choice.value,
      (alternatives) => attempt(() => this.#understand(alternatives)),
      (reason) => this.#showState(`${reason} ${typeInstead}`),
    );
    this.microphone = button(
      svg(
        'svg',
        { viewBox: '0 0 24 24', 'aria-hidden': 'true' },
        svg('path', { d: 'M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5 11a7 7 0 0 0 14 0M12 18v4' }),
      ),
      () => this.#toggle(),
      { id: 'listen', disabled: !canListen },
    );
    this.microphone.append('Speak');

    const spoken = game.languages.length > 0;
    const form = h('form', { class: 'say' }, this.phrase, h('button', {}, 'Play'), spoken && this.microphone);
    this.element = card(
      '',
      form,
      this.reply,
      spoken &&
        h('div', { class: 'row speech' }, this.choice, h('label', { class: 'row' }, this.aloud, 'Read moves aloud')),
      this.notice,
      spoken &&
        h(
          'p',
          { class: 'fine' },
          this.examples,
          canListen && ' When you speak, your browser may send the audio to its vendor.',
        ),
    );
    form.addEventListener('submit', (event) => {
      event.preventDefault();
      const text = this.phrase.value.trim();
      this.phrase.value = '';
      if (text) attempt(() => this.#understand([text]));
    });
    this.choice.addEventListener('change', () => {
      remember('languages', { ...recall('languages'), [game.name]: this.choice.value });
      this.speech.listen(this.speech.listening);
      this.#showState('');
    });
    signal.addEventListener('abort', () => this.speech.close());
    this.#showState('');
  }

  get language() {
    return this.game.languages.find(({ tag }) => tag === this.choice.value);
  }

  /** @param {string} fault */
  #showState(fault) {
    const { language } = this;
    this.session.language = this.choice.value;
    const lacks = language && [
      !canListen && `This browser cannot recognise speech. ${typeInstead}`,
      !canSpeak && 'It cannot read moves aloud.',
    ];
    fill(this.notice, fault || lacks?.filter(Boolean).join(' '));
    this.notice.hidden = !this.notice.textContent;
    set(this.microphone, { 'aria-pressed': String(this.speech.listening) });
    this.phrase.placeholder = this.speech.listening && language ? language.prompts.listening : 'Type a move';
    fill(
      this.examples,
      'Try ',
      h(
        'span',
        { lang: language?.tag },
        language?.examples
          .slice(0, 4)
          .map((example) => `“${example}”`)
          .join(', '),
      ),
      '.',
    );
  }

  #toggle() {
    this.speech.listen(!this.speech.listening);
    this.aloud.checked ||= this.speech.listening && canSpeak;
    this.#showState('');
  }

  /** @param {string | undefined} text */
  say(text) {
    if (text && this.aloud.checked) this.speech.say(text);
  }

  /** Drops any question, once the position has changed. */
  forget() {
    [this.#pending, this.#unconfirmed] = [[], ''];
    fill(this.reply);
  }

  /** @param {string[]} alternatives */
  async #understand(alternatives) {
    const { session } = this;
    const { view, shown } = session;
    /** @type {import('./types.js').Heard} */
    const heard = await post(
      'hear',
      { ...session.shownRequest, alternatives, pending: this.#pending, unconfirmed: this.#unconfirmed },
      this.signal,
    );
    this.#unconfirmed = heard.unconfirmed;
    // A move that was read against another position would be a guess.
    if (
      !heard.command &&
      !heard.unconfirmed &&
      ((session.opponentToMove && !session.lookingBack) || session.view !== view || session.shown !== shown)
    ) {
      fill(this.reply, 'Wait for your turn, then say it again.');
      return;
    }
    if (heard.move) {
      await session.play(heard.move);
      return;
    }
    // A phrase that was not understood leaves the question open.
    if (heard.command || heard.unconfirmed || heard.candidates.length) this.#pending = heard.candidates;
    const refusal = this.#refusal(heard.command || heard.unconfirmed);
    // A move is said to be taken back only once it has been.
    if (heard.command === 'undo' && !refusal) await this.commands.undo?.();
    if (refusal) [heard.reply, heard.unconfirmed, this.#unconfirmed] = [refusal, '', ''];
    fill(
      this.reply,
      h('span', { class: 'muted' }, `“${alternatives[0]}”`),
      h('span', { lang: this.choice.value }, heard.reply),
      heard.unconfirmed && button('Yes', () => this.commands[heard.unconfirmed]?.(), { class: 'small' }),
      ...heard.choices
        .slice(0, mostCandidatesShown)
        .map((move) => button(move.text, () => session.play(move.code), { class: 'small' })),
    );
    this.say(heard.reply);
    if (heard.command !== 'undo' && !refusal) await this.commands[heard.command]?.();
  }

  /** Says why a command would do nothing, if that is so. @param {string} command */
  #refusal(command) {
    const prompts = this.language?.prompts;
    if (command === 'undo' && !this.session.canUndo) return prompts?.nothingToUndo;
    return command === 'resign' && this.session.view?.verdict ? prompts?.gameOver : undefined;
  }
}
