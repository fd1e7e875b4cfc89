/** @import {Card} from "../types.js" */

import { make, setAttribute } from "../dom.js";
import { cardFace } from "./card.js";

/** A place for cards. A card keeps its element while it lies there, so its motion is not cut. */
export class Pile {
  /** Its name in a move, such as `b2`, if the near seat can use it. */
  place = "";
  /** @type {Map<string, HTMLElement>} */
  #faces = new Map();
  #mark = make("span", { class: "place" });

  /** @param {"stock" | "discard" | "building" | "in-hand" | "counter"} kind */
  constructor(kind) {
    this.kind = kind;
    /** @type {HTMLElement} */
    this.element =
      kind === "counter" ? make("div", { role: "img" }) : make("button", { type: "button" });
    this.element.className = `pile ${kind}`;
    this.element.append(this.#mark);
  }

  get top() {
    return [...this.#faces.values()].at(-1);
  }

  /** Where its top card is on the screen. */
  get box() {
    return (this.top ?? this.#mark).getBoundingClientRect();
  }

  /**
   * @param {Card[]} cards bottom to top
   * @param {object} how
   * @param {string} how.label
   * @param {number} [how.showing] how many cards to draw, from the top
   * @param {boolean} [how.more] whether to say, in a strip of its own, how many are left out
   * @param {number | null} [how.count] a number to show on it
   * @param {string} [how.print] what to show where there are no cards
   */
  draw(cards, { label, showing = 1, more = false, count = null, print = "" }) {
    const first = Math.max(0, cards.length - showing);
    const faces = new Map();
    cards.slice(first).forEach((card, offset) => {
      const index = first + offset;
      const key = `${index} ${card}`;
      const number = this.kind === "building" ? index + 1 : undefined;
      const face = this.#faces.get(key) ?? this.element.appendChild(cardFace(card, number));
      face.style.setProperty("--slot", String(offset + Number(more)));
      face.style.setProperty("--tilt", String((((index * 7) % 5) - 2) * Math.min(index, 1.2)));
      face.classList.toggle("top", index === cards.length - 1);
      face.classList.toggle("covered", index < cards.length - 1);
      faces.set(key, face);
    });
    for (const [key, face] of this.#faces) if (!faces.has(key)) face.remove();
    this.#faces = faces;

    setAttribute(this.element, "aria-label", label);
    setAttribute(this.element, "data-place", this.place || null);
    setAttribute(this.element, "data-count", count);
    setAttribute(this.element, "data-more", more ? first : null);
    setAttribute(this.#mark, "data-print", more ? `+${first}` : cards.length ? null : print);
  }

  /** Let go of the cards' elements, which the caller moves away and removes. */
  release() {
    const faces = [...this.#faces.values()];
    this.#faces.clear();
    for (const face of faces) face.classList.remove("top");
    return faces;
  }
}
