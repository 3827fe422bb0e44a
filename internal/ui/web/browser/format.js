// Numbers as people read them.

/** @param {number} value */
export const whole = (value) => Math.round(value).toLocaleString('en');

/** @param {number} value @param {number} digits */
export function signed(value, digits = 1) {
  const size = Math.abs(value).toFixed(digits);
  return (value < 0 && Number(size) > 0 ? '−' : '+') + size;
}

/** @param {number} value */
export const compact = (value) => value.toLocaleString('en', { notation: 'compact', maximumSignificantDigits: 3 });

/** @param {number} share */
export function percent(share) {
  if (share > 0 && share < 0.0005) return '<0.1%';
  return share < 1 && share > 0.9995 ? '>99.9%' : `${(100 * share).toFixed(1)}%`;
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? '' : 's'}`;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string | number} time */
export const moment = (time) => new Date(time).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
