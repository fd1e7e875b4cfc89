// Each side's chance of winning, as bands that add up to the chart's height.

/** @import {Summary} from "../types.js" */
/** @import {Review} from "./types.js" */

import { byId, make, setText } from "../dom.js";
import { sideName } from "../names.js";
import { percent } from "./figures.js";

/** @param {HTMLElement} element @param {number} side */
export function colour(element, side) {
  element.style.setProperty("--seat", String(side));
  return element;
}

export class Chart {
  /** @type {Review["chances"]} */
  #chances = [];
  /** @type {HTMLElement[]} */
  #figures = [];

  clear() {
    this.#chances = [];
    for (const id of ["bands", "legend"]) byId(id).replaceChildren();
  }

  /** @param {Review} review @param {Summary} table @param {number} length in moves
   * @param {number} lowest the side at the bottom */
  draw({ chances, sides, mistakes }, table, length, lowest) {
    this.#chances = chances;
    const order = sides.map((_side, index) => (lowest + index) % sides.length);
    const across = (/** @type {number} */ at) => `${(100 * at) / length}%`;
    const bands = order.map((side, index) => {
      const below = order.slice(0, index + 1);
      const tops = chances.map(({ sides }) => 1 - below.reduce((sum, s) => sum + sides[s], 0));
      const edge = chances.map(({ at }, point) => `${across(at)} ${100 * tops[point]}%`);
      const band = colour(make("div", { class: "band" }), side);
      const end = `100% ${100 * (tops.at(-1) ?? 1)}%`;
      band.style.clipPath = `polygon(0 100%, ${[...edge, end].join()}, 100% 100%)`;
      return band;
    });
    const marks = mistakes.map(({ at }, index) => {
      const mark = make("span", { class: "mark" }, String(index + 1));
      mark.style.left = across(at);
      return mark;
    });
    byId("bands").replaceChildren(...bands.toReversed(), ...marks.toReversed());

    this.#figures = sides.map(() => make("b"));
    const entries = order.map((side) =>
      colour(
        make("li", {}, make("bdi", {}, sideName(table, side)), " ", this.#figures[side]),
        side,
      ),
    );
    byId("legend").replaceChildren(...entries);
  }

  /** Show the chances after so many moves. @param {number} moves */
  point(moves) {
    this.#chances
      .findLast(({ at }) => at <= moves)
      ?.sides.forEach((chance, side) => {
        setText(this.#figures[side], percent(chance));
      });
  }
}
