// Small helpers for building and finding elements. Text always goes in as text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * The element with this id, which the page must have.
 * @template {HTMLElement} [Kind=HTMLElement]
 * @param {string} id @param {new () => Kind} [kind]
 * @returns {Kind}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return /** @type {Kind} */ (element);
}

/** What the server put in a JSON script element. @param {string} id */
export const pageData = (id) => JSON.parse(byId(id).textContent);

/** A drawing from the page's sprite. @param {string} id */
export function drawing(id) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.appendChild(document.createElementNS(namespace, "use")).setAttribute("href", `#${id}`);
  svg.ariaHidden = "true";
  return svg;
}

/** @param {string} name */
export function icon(name) {
  const svg = drawing(`${name}-icon`);
  svg.classList.add("icon");
  return svg;
}

/** Set an attribute, or remove it for null. @param {Element} element @param {string} name
 * @param {string | number | boolean | null} value */
export function setAttribute(element, name, value) {
  if (value === null) element.removeAttribute(name);
  else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

/** Leaves equal text alone, so that a live region does not repeat it.
 * @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const builtFrom = new WeakMap();

/**
 * Fill `element` afresh, but only if `data` has changed, so that focus and taps are not lost.
 * @param {Element} element @param {unknown} data @param {() => (Node | string)[]} build
 */
export function refill(element, data, build) {
  const text = JSON.stringify(data);
  if (builtFrom.get(element) === text) return;
  builtFrom.set(element, text);
  element.replaceChildren(...build());
}

/** @param {number} milliseconds @returns {Promise<void>} */
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/** The points to win, without the marks that group thousands. @param {HTMLFormElement} form */
export const pointsIn = (form) => Number(form.points.value.replace(/\D/g, ""));
