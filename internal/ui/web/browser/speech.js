// The Web Speech API: a microphone that stays open, but is deaf while the page itself speaks.

/**
 * @typedef {object} Recogniser
 * @property {string} lang
 * @property {number} maxAlternatives
 * @property {() => void} start
 * @property {() => void} abort
 * @property {((event: {results: SpeechRecognitionResultList}) => void) | null} onresult
 * @property {((event: {error: string}) => void) | null} onerror
 * @property {(() => void) | null} onend
 */

const vendors = /** @type {Record<string, (new () => Recogniser) | undefined>} */ (/** @type {unknown} */ (window));
const Recognition = vendors.SpeechRecognition ?? vendors.webkitSpeechRecognition;

export const canListen = !!Recognition;
export const canSpeak = !!window.speechSynthesis;

const mostAlternatives = 10;
/** Some synthesisers never report the end of a sentence. */
const longestSentenceMilliseconds = 12_000;

/** @type {Record<string, string | undefined>} */
const faults = {
  'not-allowed': 'This page may not use the microphone. Browsers allow it on localhost and over HTTPS, once you agree.',
  'service-not-allowed': 'This browser does not allow speech recognition.',
  'audio-capture': 'No microphone was found.',
  network: 'The browser cannot reach its speech service.',
  'language-not-supported': 'This browser cannot recognise that language.',
  aborted: 'Something else has taken the microphone.',
};

export class Speech {
  listening = false;
  /** @type {Recogniser | undefined} */
  #recogniser;
  /** @type {Set<SpeechSynthesisUtterance>} */
  #unspoken = new Set();

  /**
   * @param {() => string} language @param {(alternatives: string[]) => void} heard
   * @param {(reason: string) => void} failed
   */
  constructor(language, heard, failed) {
    this.language = language;
    this.heard = heard;
    this.failed = failed;
  }

  /** @param {boolean} on */
  listen(on) {
    this.listening = on;
    this.#deafen();
    this.#resume();
  }

  /** @param {string} text */
  say(text) {
    if (!canSpeak || !text) return;
    const utterance = new SpeechSynthesisUtterance(text);
    utterance.lang = this.language();
    const done = () => this.#unspoken.delete(utterance) && this.#resume();
    utterance.onend = utterance.onerror = done;
    this.#unspoken.add(utterance);
    setTimeout(done, longestSentenceMilliseconds * this.#unspoken.size);
    this.#deafen();
    speechSynthesis.speak(utterance);
  }

  close() {
    this.listen(false);
    if (this.#unspoken.size) speechSynthesis.cancel();
  }

  #deafen() {
    const recogniser = this.#recogniser;
    if (!recogniser) return;
    this.#recogniser = undefined;
    recogniser.onresult = recogniser.onerror = recogniser.onend = null;
    recogniser.abort();
  }

  #resume() {
    if (!Recognition || !this.listening || this.#recogniser || this.#unspoken.size) return;
    const recogniser = (this.#recogniser = new Recognition());
    recogniser.lang = this.language();
    recogniser.maxAlternatives = mostAlternatives;
    recogniser.onresult = ({ results }) =>
      this.heard(Array.from(results[results.length - 1], (alternative) => alternative.transcript));
    recogniser.onerror = ({ error }) => {
      if (error === 'no-speech') return;
      this.listen(false);
      this.failed(faults[error] ?? `Speech recognition failed: ${error}.`);
    };
    recogniser.onend = () => {
      this.#recogniser = undefined;
      this.#resume();
    };
    recogniser.start();
  }
}
