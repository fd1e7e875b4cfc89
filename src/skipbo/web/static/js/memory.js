// What this browser remembers between visits.

/** @template T @param {string} key @param {T} otherwise @returns {T} */
export const recall = (key, otherwise) =>
  JSON.parse(localStorage.getItem(`skipbo.${key}`) ?? "null") ?? otherwise;

/** @param {string} key @param {unknown} value */
export const remember = (key, value) =>
  localStorage.setItem(`skipbo.${key}`, JSON.stringify(value));
