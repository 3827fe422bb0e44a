// Talks to the server.

import { attempt, warn } from './dom.js';

const pollMilliseconds = 1000;

/** @param {RequestInit} options @returns {never} */
function lost(options) {
  options.signal?.throwIfAborted();
  throw new Error('The server does not answer. Is sentei serve still running?');
}

/** Returns the response to a request that the server has accepted. @param {string} url @param {RequestInit} options */
async function reach(url, options) {
  const response = await fetch(url, options).catch(() => lost(options));
  if (response.ok) return response;
  const { error } = await response.json().catch(() => lost(options));
  options.signal?.throwIfAborted();
  throw new Error(error);
}

/** @param {string} url @param {RequestInit} options */
async function exchange(url, options) {
  const answer = await (await reach(url, options)).json().catch(() => lost(options));
  options.signal?.throwIfAborted();
  return answer;
}

/** A success clears the last fault. @param {string} url @param {RequestInit} options */
async function request(url, options) {
  const answer = await exchange(url, options);
  options.signal?.throwIfAborted();
  warn('');
  return answer;
}

/** @param {object} body @param {AbortSignal} [signal] */
const posting = (body, signal) => ({
  method: 'POST',
  headers: { 'Content-Type': 'application/json' },
  body: JSON.stringify(body),
  signal,
});

/** @param {string} route @param {Record<string, string>} query @param {AbortSignal} [signal] */
export const get = (route, query, signal) => request(`/api/${route}?${new URLSearchParams(query)}`, { signal });

/** @param {string} route @param {object} body @param {AbortSignal} [signal] */
export const post = (route, body, signal) => request(`/api/${route}`, posting(body, signal));

/**
 * Like post, for what the user did not ask for: any fault stays on show.
 * @param {string} route @param {object} body @param {AbortSignal} signal
 */
export const aside = (route, body, signal) => exchange(`/api/${route}`, posting(body, signal));

/**
 * Posts a request whose answers come one to a line, and shows each.
 * @template Answer
 * @param {string} route @param {object} body @param {(answer: Answer) => void} show @param {AbortSignal} signal
 */
export async function stream(route, body, show, signal) {
  const reader = (await reach(`/api/${route}`, posting(body, signal))).body
    ?.pipeThrough(new TextDecoderStream())
    .getReader();
  for (let rest = ''; reader;) {
    const { done, value } = await reader.read().catch(() => lost({ signal }));
    signal.throwIfAborted();
    if (done) return;
    const lines = (rest + value).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) show(JSON.parse(line));
  }
}

/**
 * Asks again and again while the page is in view, and shows each answer that differs.
 * @template Answer
 * @param {() => Promise<Answer>} ask @param {(answer: Answer) => void} show @param {AbortSignal} signal
 */
export async function follow(ask, show, signal) {
  for (let shown = ''; !signal.aborted;) {
    if (!document.hidden || !shown) {
      await attempt(async () => {
        const answer = await ask();
        // Replacing a link while it is pressed would lose the click.
        if (JSON.stringify(answer) === shown || document.querySelector('main a:active')) return;
        show(answer);
        shown = JSON.stringify(answer);
      });
    }
    await new Promise((resolve) => setTimeout(resolve, pollMilliseconds));
  }
}

/**
 * Returns a source of signals, each of which ends the one before, and with it that one's search.
 * @param {AbortSignal} signal
 */
export function successive(signal) {
  let current = new AbortController();
  signal.addEventListener('abort', () => current.abort());
  return () => {
    signal.throwIfAborted();
    current.abort();
    current = new AbortController();
    return current.signal;
  };
}
