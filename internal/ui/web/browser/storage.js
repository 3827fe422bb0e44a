// Remembers choices and games in the browser, where it allows that.

const prefix = 'sentei.';

/** The page works without storage. @template Value @param {() => Value} action @param {Value} otherwise */
function tried(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

/** @param {string} key @returns {Record<string, string>} */
export const recall = (key) =>
  tried(() => {
    const stored = JSON.parse(localStorage.getItem(prefix + key) ?? '{}');
    return stored.version === 1 ? stored.values : {};
  }, {});

/** Reports whether the values were stored. @param {string} key @param {Record<string, string>} values */
export const remember = (key, values) =>
  tried(() => {
    localStorage.setItem(prefix + key, JSON.stringify({ version: 1, values }));
    return true;
  }, false);

/** @param {string} key */
export const forget = (key) => tried(() => localStorage.removeItem(prefix + key), undefined);

/** Lists a key and those under it. @param {string} key */
export const keysFrom = (key) =>
  tried(() => Object.keys(localStorage), [])
    .filter((stored) => `${stored}.`.startsWith(`${prefix}${key}.`))
    .map((stored) => stored.slice(prefix.length));
