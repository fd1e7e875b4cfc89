// The board draws any position, animates events and takes moves from a list of legal ones.
// It knows no rules and no network.

/** @import {Card, GameEvent, Person, Position} from "../types.js" */
/** @import {Layout} from "./layout.js" */

import { make } from "../dom.js";
import { _, ngettext } from "../words.js";
import { cardName } from "./card.js";
import { Hand } from "./hand.js";
import { Input } from "./input.js";
import { applyLayout, arrange } from "./layout.js";
import { fly, sweep, turnUp } from "./motion.js";
import { Pile } from "./pile.js";
import { after, handPlace, partnerOf, partsOf, pileOf } from "./position.js";
import { Seat } from "./seat.js";
import { showSpread } from "./spread.js";

/** How long each event holds the stage, in beats. */
const BEATS = { play: 1, discard: 1.3, pass: 1.3, draw: 0.6, flip: 0.6, complete: 0.8, sweep: 1.5 };

export class Board {
  /** @type {Position | undefined} */
  position;
  /** @type {Person[]} */
  people = [];
  /** @type {Seat[]} */
  seats = [];
  hand = new Hand();
  building = [1, 2, 3, 4].map((n) => Object.assign(new Pile("building"), { place: `b${n}` }));
  #drawPile = new Pile("counter");
  #setAside = new Pile("counter");
  #rivals = make("div", { class: "rivals" });
  #own = make("div", { class: "own" });
  #seating = "";
  #width = 0;
  /** @type {Layout | undefined} */
  #layout;
  /** @type {(() => void) | undefined} */
  #hurry;

  /**
   * @param {HTMLElement} root a `.board`, in a parent that has the size to fill
   * @param {object} [listeners]
   * @param {(move: string) => void} [listeners.onMove] the player chose one of the legal moves
   * @param {(text: string) => void} [listeners.onTell] why something that they tried did nothing
   */
  constructor(root, { onMove = () => {}, onTell = () => {} } = {}) {
    this.root = root;
    const shared = [this.#drawPile, ...this.building, this.#setAside].map((pile) => pile.element);
    const about = { class: "middle", role: "group", "aria-label": _("Building piles") };
    const parts = [this.hand.element, this.#own, make("div", about, ...shared), this.#rivals];
    const notice = root.querySelector(".notice");
    if (notice) notice.after(...parts);
    else root.prepend(...parts);
    this.input = new Input(this, onMove, onTell);
    new ResizeObserver(() => this.#resized()).observe(root.parentElement ?? root);
  }

  /** The seat at the bottom of the screen. */
  get near() {
    return this.position?.near ?? this.position?.seat ?? 0;
  }

  get piles() {
    return [...this.hand.piles, ...this.seats.flatMap((seat) => seat.piles), ...this.building];
  }

  /** Draw a position at once. @param {Position} position @param {Person[]} [people] by seat */
  show(position, people = this.people) {
    this.position = position;
    this.people = people;
    this.#draw();
  }

  /** Let the player make one of these moves; none, if the list is empty. @param {string[]} legal */
  offer(legal) {
    this.input.offer(legal);
  }

  /** Number the cards and piles of a line of the near seat's moves. @param {string[]} line */
  suggest(line) {
    const piles = this.piles;
    for (const pile of piles) delete pile.element.dataset.step;
    line.forEach((move, index) => {
      for (const place of move.split("-")) {
        const there = piles.filter((pile) => pile.place === place);
        const data = (there.find((pile) => !pile.element.dataset.step) ?? there[0])?.element
          .dataset;
        if (data) data.step = `${data.step ?? ""} ${index + 1}`.trim();
      }
    });
  }

  /**
   * Play events one after another. `skip` ends it early, in the same final position.
   * @param {GameEvent[]} events
   * @param {number} [beat] milliseconds for one card
   * @param {(event: GameEvent) => void} [onEach]
   */
  async animate(events, beat = 500, onEach = () => {}) {
    for (const event of events) {
      this.step(event, Math.min(beat * 0.8, 480));
      onEach(event);
      const beats = /** @type {Record<string, number>} */ (BEATS)[event.type] ?? 0;
      if (beat * beats && !(await this.pause(beat * beats))) beat = 0;
    }
  }

  /** Wait, unless `skip` is called first. @param {number} milliseconds
   * @returns {Promise<boolean>} whether the whole time passed */
  pause(milliseconds) {
    return new Promise((done) => {
      this.#hurry = () => done(false);
      setTimeout(() => done(true), milliseconds);
    });
  }

  skip() {
    this.#hurry?.();
  }

  /** Apply one event now, and let its cards travel. @param {GameEvent} event */
  step(event, duration = 240) {
    if (!this.position) return;
    const { type, seat, move = "" } = event;
    const mat = this.seats[seat];
    const { owner, source, target } = partsOf(this.position.rules, seat, move);
    const from = target ? this.#lift(owner, source, event.card ?? null) : undefined;
    if (type === "complete" || type === "sweep") {
      const piles = event.number ? [this.building[event.number - 1]] : this.building;
      for (const pile of piles) sweep(pile.release(), this.#setAside.box, duration);
    }

    this.position = after(this.position, event);
    this.#draw(duration);

    if (from) {
      fly((type === "play" ? this.building : mat.discards)[pileOf(target)].top, from, duration);
    } else if (type === "flip") {
      turnUp(mat.stock.top, duration * 1.5);
    } else if (type === "shuffle") {
      fly(this.#drawPile.top, this.#setAside.box, duration * 2);
    } else if (type === "draw" && seat !== this.near) {
      [...mat.held.children].slice(-(event.count ?? 0)).forEach((card, index) => {
        fly(card, this.#drawPile.box, duration, index * 40);
      });
    }
  }

  /** Show `position`, with the card of a move that was undone going back to its place.
   * @param {GameEvent} event @param {Position} position */
  takeBack({ type, seat, move = "", card = 0 }, position) {
    const { owner, source, target } = partsOf(position.rules, seat, move);
    const from = (type === "play" ? this.building : this.seats[seat].discards)[pileOf(target)].box;
    this.show(position);
    const mat = this.seats[owner];
    if (!source.startsWith("h")) fly((mat.discards[pileOf(source)] ?? mat.stock).top, from, 260);
    else if (seat === position.seat) {
      fly(this.hand.piles.findLast((pile) => pile.place === handPlace(card))?.top, from, 260);
    }
  }

  /** Show a card drawn for the deal, in its seat's first discard place.
   * @param {number} seat @param {number} card */
  showDrawn(seat, card, duration = 400) {
    const pile = this.seats[seat].discards[0];
    pile.draw([card], { label: cardName(card) });
    fly(pile.top, this.#drawPile.box, duration);
  }

  /** Open a dialog with all of a seat's discards. @param {number} seat */
  spread(seat) {
    if (this.position) showSpread(this.people[seat].name, this.position.players[seat].discards);
  }

  /** Where a card is as it leaves. @param {number} seat @param {string} source @param {Card} card */
  #lift(seat, source, card) {
    const mat = this.seats[seat];
    if (source === "s") return mat.stock.box;
    if (source.startsWith("d")) return mat.discards[pileOf(source)].box;
    if (seat !== this.near) return mat.held.getBoundingClientRect();
    const open = this.#nearHand()[0] !== null;
    return this.hand.take(open ? card : null, this.input.lastPicked)?.box;
  }

  /** @returns {Card[]} */
  #nearHand() {
    const { seat, hand, hands, players } = /** @type {Position} */ (this.position);
    if (hands) return hands[this.near];
    return seat === this.near ? hand : Array(players[this.near].hand_count).fill(null);
  }

  #resized() {
    // An on-screen keyboard changes only the height, and must not move the cards.
    const typing = document.activeElement?.matches("input[type=text]");
    if (!this.position || (typing && this.root.offsetWidth === this.#width)) return;
    this.#arrange();
    this.#draw();
  }

  #arrange() {
    const { clientWidth, clientHeight } = this.root.parentElement ?? this.root;
    this.#layout = arrange(clientWidth, clientHeight, this.seats.length - 1);
    applyLayout(this.root, this.#layout);
    this.#width = this.root.offsetWidth;
  }

  /** @param {Position} position */
  #seat({ rules, players }) {
    const near = this.near;
    const seating = `${players.length} ${near} ${rules.teams}`;
    if (seating === this.#seating) return;
    this.#seating = seating;
    this.seats = players.map(
      (_player, seat) =>
        new Seat(seat, seat === near ? "" : seat === partnerOf(rules, near) ? "p" : null),
    );
    const [own, ...rivals] = [...this.seats.slice(near), ...this.seats.slice(0, near)];
    this.#own.replaceChildren(own.element);
    this.#rivals.replaceChildren(...rivals.map((seat) => seat.element));
    this.#arrange();
  }

  #draw(duration = 0) {
    const position = /** @type {Position} */ (this.position);
    this.#seat(position);
    const layout = /** @type {Layout} */ (this.#layout);
    this.root.classList.toggle("open-hands", Boolean(position.hands));

    position.players.forEach((player, seat) => {
      this.seats[seat].draw(player, this.people[seat] ?? { name: String(seat + 1) }, {
        mine: seat === position.seat,
        turn: seat === position.current_seat && !position.result,
        fan: seat === this.near ? layout.fan : layout.rivals.fan,
        hand: position.hands?.[seat],
      });
    });
    this.#drawMiddle(position);

    let dealt = 0;
    for (const [pile, origin] of this.hand.draw(this.#nearHand())) {
      fly(pile.top, origin ?? this.#drawPile.box, duration * 1.4, origin ? 0 : ++dealt * 55);
    }
    this.input.mark();
  }

  /** @param {Position} position */
  #drawMiddle({ building, draw_count, completed }) {
    building.forEach((cards, index) => {
      const top = cards.length ? cardName(cards[cards.length - 1], cards.length) : _("empty");
      const about = { pile: index + 1, top, number: cards.length + 1 };
      const label = _("Building pile {pile}: {top}, needs {number}", about);
      this.building[index].draw(cards, { label, showing: 3, print: "1" });
    });
    this.#drawPile.draw(draw_count ? [null] : [], {
      label: ngettext("Draw pile: {count} card", "Draw pile: {count} cards", draw_count),
      count: draw_count,
    });
    this.#setAside.draw(completed.length ? [null] : [], {
      label: ngettext("Set aside: {count} card", "Set aside: {count} cards", completed.length),
      count: completed.length || null,
    });
  }
}
