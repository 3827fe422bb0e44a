// Stands in for the browser's speech recogniser and synthesiser.

let open;
let speaking = 0;

window.scripted = {
  spoken: [],
  /** The language of the last phrase that was heard. */
  language: '',
  /** Says a phrase into the microphone, and reports whether it was open. */
  hear(alternatives) {
    return this.end((recogniser) => {
      this.language = recogniser.lang;
      const offered = alternatives.slice(0, recogniser.maxAlternatives);
      recogniser.onresult({ results: [offered.map((transcript) => ({ transcript }))] });
    });
  },
  fail(error) {
    return this.end((recogniser) => recogniser.onerror({ error }));
  },
  end(report) {
    const recogniser = open;
    if (!recogniser) return false;
    open = undefined;
    report(recogniser);
    recogniser.onend?.();
    return true;
  },
};

window.SpeechRecognition = class {
  maxAlternatives = 1;

  start() {
    if (open || speaking) console.error('the microphone was opened twice, or while the page spoke');
    open = this;
  }

  abort() {
    if (open === this) open = undefined;
  }
};

Object.defineProperty(window, 'speechSynthesis', {
  value: {
    speak(utterance) {
      if (open) console.error('the page spoke into its own microphone');
      window.scripted.spoken.push(`${utterance.lang}: ${utterance.text}`);
      speaking++;
      setTimeout(() => {
        speaking--;
        utterance.onend();
      });
    },
    cancel() {},
  },
});
