// Builds elements. Strings only ever become text, never markup.

import { inLetters, lacksKanji } from './legible.js';

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/** Spells out the characters with which a name could reverse the result beside it. @param {Node | string} child */
function visible(child) {
  if (typeof child !== 'string') return child;
  return (lacksKanji ? inLetters(child) : child).replace(
    /\p{Bidi_Control}/gu,
    (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [visible(child)] : [])));
  return element;
}

/** @param {Element} element @param {Attributes} attributes */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? '' : String(value));
  }
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  set(element, attributes);
  return fill(element, ...children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  set(element, attributes);
  return fill(element, ...children);
}

/** @param {Child} label @param {() => unknown} action @param {Attributes} attributes */
export function button(label, action, attributes = {}) {
  const element = h('button', { type: 'button', ...attributes }, label);
  element.addEventListener('click', () => attempt(action));
  return element;
}

/**
 * Fills a select with pairs of a value and a label, and picks the wanted value if it is there.
 * @param {HTMLSelectElement} select @param {string[][]} choices @param {string | null} [wanted]
 */
export function offer(select, choices, wanted = select.value) {
  return fill(select, ...choices.map(([value, label]) => h('option', { value, selected: value === wanted }, label)));
}

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => h('label', { class: 'field' }, h('span', {}, label), control);

/** @param {string} title @param {Child[]} children */
export const card = (title, ...children) => h('section', { class: 'card' }, title && h('h2', {}, title), ...children);

/** @param {string} label @param {string} value @param {Child} [note] */
export const stat = (label, value, note) =>
  h('div', { class: 'stat' }, h('span', {}, label), h('strong', {}, value), h('small', {}, note));

/**
 * A heading that starts with # stands over numbers.
 * @param {string[]} headings @param {Child[][]} rows
 */
export function table(headings, rows) {
  const kind = (/** @type {number} */ column) => headings[column].startsWith('#') && 'number';
  return h(
    'div',
    { class: 'scroll' },
    h(
      'table',
      {},
      h(
        'thead',
        {},
        h('tr', {}, ...headings.map((text, i) => h('th', { scope: 'col', class: kind(i) }, text.replace('#', '')))),
      ),
      h('tbody', {}, ...rows.map((row) => h('tr', {}, ...row.map((cell, i) => h('td', { class: kind(i) }, cell))))),
    ),
  );
}

/**
 * Like fill, but the focus stays on the element with the same data-key.
 * @param {HTMLElement} element @param {Child[]} children
 */
export function refill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement?.getAttribute('data-key');
  fill(element, ...children);
  const heir = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/** Shows a fault until the next success, or clears it. @param {string} message */
export function warn(message) {
  const alert = document.getElementById('alert');
  if (alert && alert.textContent !== message) alert.textContent = message;
}

/** Runs an action, and tells the user if it fails. @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    if (error instanceof DOMException && error.name === 'AbortError') return;
    // These are faults of the page, and not of what the user asked for.
    if (error instanceof TypeError || error instanceof ReferenceError) console.error(error);
    warn(error instanceof Error ? error.message : String(error));
  }
}
