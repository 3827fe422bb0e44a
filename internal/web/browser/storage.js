// Remembers choices in the browser, where it allows that.

/** @param {string} key @returns {Record<string, string>} */
export function recall(key) {
  try {
    const stored = JSON.parse(localStorage.getItem(`sentei.${key}`) ?? '{}');
    return stored.version === 1 ? stored.values : {};
  } catch {
    return {};
  }
}

/** @param {string} key @param {Record<string, string>} values */
export function remember(key, values) {
  try {
    localStorage.setItem(`sentei.${key}`, JSON.stringify({ version: 1, values }));
  } catch {
    // The page works without.
  }
}
