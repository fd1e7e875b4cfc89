/** @import {Card} from "../types.js" */

import { make } from "../dom.js";
import { _ } from "../words.js";
import { cardName } from "./card.js";
import { Pile } from "./pile.js";
import { handPlace } from "./position.js";

/** Wilds go last. @param {Card} one @param {Card} other */
const inOrder = (one, other) => (one || 13) - (other || 13);

/** The near seat's hand. A played card leaves a gap, so that the next tap finds what it aims at. */
export class Hand {
  piles = [0, 1, 2, 3, 4].map(() => new Pile("in-hand"));
  element = make(
    "div",
    { class: "hand", role: "group", "aria-label": _("Hand") },
    ...this.piles.map((pile) => pile.element),
  );
  /** @type {(Card | undefined)[]} */
  #slots = [];

  /**
   * Empty the slot that `card` leaves: `picked` if that holds one, since two may be alike.
   * @param {Card} card @param {Pile} [picked]
   */
  take(card, picked) {
    let slot = picked ? this.piles.indexOf(picked) : -1;
    if (this.#slots[slot] !== card) slot = this.#slots.lastIndexOf(card);
    if (slot >= 0) this.#slots[slot] = undefined;
    return this.piles[slot];
  }

  /**
   * @param {Card[]} cards
   * @returns {Map<Pile, DOMRect | undefined>} for each card that moved or is new, where it was
   */
  draw(cards) {
    const fresh = [...cards];
    const kept = this.#slots.map((card) =>
      card !== undefined && fresh.includes(card)
        ? fresh.splice(fresh.indexOf(card), 1)[0]
        : undefined,
    );
    this.#slots = fresh.length ? cards.toSorted(inOrder) : kept;

    const origins = new Map();
    if (fresh.length) {
      this.#slots.forEach((card, slot) => {
        const old = kept.indexOf(card);
        if (old >= 0) kept[old] = undefined;
        origins.set(this.piles[slot], this.piles[old]?.box);
      });
    }
    this.piles.forEach((pile, slot) => {
      const card = this.#slots[slot];
      pile.place = typeof card === "number" ? handPlace(card) : "";
      const label = pile.place ? _("{card} in your hand", { card: cardName(card ?? 0) }) : "";
      pile.draw(card === undefined ? [] : [card], { label: label || cardName(null) });
      pile.element.inert = !pile.place;
    });
    return origins;
  }
}
