// gettext for scripts. The page carries its scripts' messages, in its language.

/** @type {{plurals: string, messages: Record<string, string | string[]>}[]} */
const parts = [...document.querySelectorAll("script.words")].map((part) =>
  JSON.parse(part.textContent),
);
const { plurals } = parts[0];
/** @type {Record<string, string | string[]>} */
const messages = Object.assign({}, ...parts.map((part) => part.messages));

/** @typedef {Record<string, string | number>} Params */

/** A name that runs right to left would take the numbers and words beside it along.
 * @param {string} text */
const isolated = (text) => (/[\u0590-\u08ff]/.test(text) ? `\u200e\u2068${text}\u2069` : text);

/** @param {string} template @param {Params} params */
const fill = (template, params) =>
  template.replace(/\{(\w+)\}/g, (blank, name) => isolated(String(params[name] ?? blank)));

/** @param {string} message @param {Params} [params] */
export function _(message, params = {}) {
  return fill(String(messages[message] || message), params);
}

/**
 * The singular or plural for `count`, which also fills `{count}`.
 * @param {string} one @param {string} many @param {number} count @param {Params} [params]
 */
export function ngettext(one, many, count, params = {}) {
  const form = Number(plurals[count < 100 ? count : 100 + (count % 100)]);
  return fill(messages[one]?.[form] || (count === 1 ? one : many), { count, ...params });
}

/** "A, B and C". @param {string[]} items */
export const listed = (items) =>
  new Intl.ListFormat(document.documentElement.lang).format(items.map(isolated));

/** A refusal's reason as a sentence of its own. @param {string} reason */
export const sentence = (reason) =>
  reason.charAt(0).toUpperCase() + reason.slice(1) + (/[.!?]$/.test(reason) ? "" : ".");
