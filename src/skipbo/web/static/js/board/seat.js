/** @import {Card, Person, Player} from "../types.js" */

import { make, refill, setAttribute } from "../dom.js";
import { _, listed, ngettext } from "../words.js";
import { avatar, cardFace, cardName } from "./card.js";
import { Pile } from "./pile.js";

/** @param {number} count */
const cardCount = (count) => ngettext("{count} card", "{count} cards", count);

/** @param {Card} top @param {number} count */
const contents = (top, count) =>
  count
    ? _("{card} on top, {cards}", { card: cardName(top), cards: cardCount(count) })
    : _("empty");

/** One player's mat: name, hand, stock and discard piles. */
export class Seat {
  stock = new Pile("stock");
  discards = [0, 1, 2, 3].map(() => new Pile("discard"));
  piles = [this.stock, ...this.discards];
  plate = make("button", { type: "button", class: "plate" });
  held = make("div", { class: "held chip", role: "img" });

  /** @param {number} seat @param {string | null} prefix of its piles in a move, if it has one */
  constructor(seat, prefix) {
    this.seat = seat;
    const piles = this.piles.map((pile) => pile.element);
    this.element = make("div", { class: "seat", role: "group" }, this.plate, this.held, ...piles);
    if (prefix === null) return;
    this.piles.forEach((pile, number) => {
      pile.place = prefix + (number ? `d${number}` : "s");
    });
  }

  /**
   * @param {Player} player
   * @param {Person} person
   * @param {{mine: boolean, turn: boolean, fan: number, hand?: number[]}} how
   */
  draw(player, person, { mine, turn, fan, hand }) {
    const { name, note = "" } = person;
    setAttribute(this.element, "aria-label", name);
    this.element.classList.toggle("turn", turn);
    this.plate.classList.toggle("away", Boolean(person.away));
    const who = note ? `${name}, ${note}` : name;
    setAttribute(this.plate, "aria-label", _("{name}: show all discards", { name: who }));
    refill(this.plate, person, () => [
      avatar(person, this.seat),
      make("bdi", { class: "name" }, name),
      make("span", { class: "note" }, note),
    ]);

    /** @type {Card[]} */
    const held = hand?.toSorted((a, b) => a - b) ?? Array(player.hand_count).fill(null);
    const cards = hand?.length ? listed(held.map((c) => cardName(c))) : cardCount(held.length);
    setAttribute(this.held, "aria-label", _("{name}, in hand: {cards}", { name, cards }));
    setAttribute(this.held, "data-count", (!hand && held.length) || null);
    refill(this.held, held, () => held.map((card) => cardFace(card)));

    const { stock_top: top, stock_count: count } = player;
    const stock = { name, contents: contents(top, count) };
    this.stock.draw(count ? [top] : [], {
      label: mine ? _("Your stock: {contents}", stock) : _("{name}'s stock: {contents}", stock),
      count,
    });
    setAttribute(this.stock.element, "data-name", mine ? _("Stock") : null);

    player.discards.forEach((pile, index) => {
      const about = { name, pile: index + 1, contents: contents(pile.at(-1) ?? null, pile.length) };
      const more = fan > 0 && pile.length > fan + 1;
      this.discards[index].draw(pile, {
        label: mine
          ? _("Your discard pile {pile}: {contents}", about)
          : _("{name}'s discard pile {pile}: {contents}", about),
        showing: more ? fan : fan + 1,
        more,
        count: !fan && pile.length > 1 ? pile.length : null,
        print: mine ? _("Discard") : "",
      });
    });
  }
}
