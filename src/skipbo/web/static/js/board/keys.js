// The keyboard. Tab, Enter and Space work because piles are buttons; these keys are quicker.

/** @import {Input} from "./input.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Whether a key press is meant for the table, not for a field, a dialog or the browser.
 * @param {KeyboardEvent} event */
export const isShortcut = (event) =>
  !(event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) &&
  !(event.target instanceof Element && event.target.matches("input, select, textarea"));

/** The nearest of `elements` in a direction. @param {Element} from @param {HTMLElement[]} elements
 * @param {[number, number]} direction */
function neighbour(from, elements, [dx, dy]) {
  const here = from.getBoundingClientRect();
  const distances = elements.map((element) => {
    const there = element.getBoundingClientRect();
    const [x, y] = [there.x - here.x, there.y - here.y];
    const [ahead, aside] = [x * dx + y * dy, Math.abs(x * dy + y * dx)];
    return ahead > here.width / 2 ? ahead + aside * (dx ? 8 : 1) : Infinity;
  });
  const least = Math.min(...distances);
  return least < Infinity ? elements[distances.indexOf(least)] : undefined;
}

/** @param {Input} input */
export function watchKeys(input) {
  const { board } = input;

  addEventListener("keydown", (event) => {
    if (!isShortcut(event) || !board.position) return;
    const piles = board.piles.filter((pile) => !pile.element.inert);
    const focused = input.pileAt(document.activeElement);
    const own = board.seats[board.near];
    const numbered = [...board.building, ...own.discards][Number(event.key) - 1];
    const key = event.key.toLowerCase();

    if (event.key in ARROWS && (focused || document.activeElement === document.body)) {
      const elements = piles.map((pile) => pile.element);
      (focused ? neighbour(focused.element, elements, ARROWS[event.key]) : elements[0])?.focus();
    } else if (key === "escape" && input.picked) {
      input.picked.element.focus();
      input.pick(undefined);
    } else if (key === "s" || key === "h") {
      (key === "s" ? own.stock : piles[0]).element.focus();
    } else if (numbered || key === "p") {
      const source = input.picked ?? focused;
      if (!source || !input.isSource(source) || event.repeat) return;
      input.pick(source);
      if (numbered) input.drop(numbered);
      else input.playObvious();
      // A card that has left the hand takes its button with it.
      if (source.element.inert) board.hand.piles.find((pile) => pile.top)?.element.focus();
    } else {
      return;
    }
    event.preventDefault();
  });
}
