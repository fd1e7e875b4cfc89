// Choosing a move: pick a card and then a pile, by tap, key or drag. Only the legal list decides.

/** @import {Board} from "./board.js" */
/** @import {Pile} from "./pile.js" */

import { setAttribute } from "../dom.js";
import { _ } from "../words.js";
import { watchDrags } from "./drag.js";
import { watchKeys } from "./keys.js";
import { shake } from "./motion.js";
import { pileOf } from "./position.js";

const DOUBLE_TAP_MS = 450;

export class Input {
  /** @type {string[]} */
  legal = [];
  /** @type {Pile | undefined} */
  picked;
  /** The pile that the latest move was made from. @type {Pile | undefined} */
  lastPicked;
  /** Says why a move that is not on offer is not, in place of the usual words.
   * @type {((move: string) => string | undefined) | undefined} */
  excuse;
  #pickedAt = 0;
  #pickedPlace = "";
  #movedAt = -Infinity;
  /** @type {Pile | undefined} */
  #movedTo;

  /** @param {Board} board @param {(move: string) => void} onMove @param {(text: string) => void} onTell */
  constructor(board, onMove, onTell) {
    this.board = board;
    this.onMove = onMove;
    this.onTell = onTell;
    watchDrags(this);
    watchKeys(this);
    board.root.addEventListener("click", (event) => this.#clicked(event));
  }

  /** @param {string[]} legal */
  offer(legal) {
    this.legal = legal;
    this.mark();
  }

  /** @param {EventTarget | null} target */
  pileAt(target) {
    return this.board.piles.find((pile) => target instanceof Node && pile.element.contains(target));
  }

  /** Whether its top card can be picked up, if only to learn that it fits nowhere. @param {Pile} pile */
  isSource(pile) {
    return Boolean(this.legal.length && pile.place && pile.top && pile.kind !== "building");
  }

  /** The piles that take the top card of `source`, building piles first. @param {Pile | undefined} source */
  targetsOf(source) {
    const { building, seats, near } = this.board;
    const piles = source ? [...building, ...seats[near].discards] : [];
    return piles.filter((pile) => this.legal.includes(`${source?.place}-${pile.place}`));
  }

  /** @param {Pile | undefined} pile */
  pick(pile) {
    this.picked = pile;
    this.#pickedPlace = pile?.place ?? "";
    this.mark();
  }

  /** Light up what can be picked, and where the picked card can go. */
  mark() {
    const picked = this.picked;
    if (picked && (!this.isSource(picked) || picked.place !== this.#pickedPlace)) {
      this.picked = undefined;
    }
    const targets = this.targetsOf(this.picked);
    for (const pile of this.board.piles) {
      const source = this.isSource(pile);
      const playable = source && this.targetsOf(pile)[0]?.kind === "building";
      const target = targets.includes(pile);
      pile.element.classList.toggle("source", source);
      pile.element.classList.toggle("playable", playable && !this.picked);
      pile.element.classList.toggle("target", target);
      setAttribute(pile.element, "aria-pressed", source ? pile === this.picked : null);
      const about = target ? _("takes the picked card") : playable ? _("can be played") : null;
      setAttribute(pile.element, "aria-description", about);
    }
  }

  /** Put the picked card on `target`, or say why not. @param {Pile} target */
  drop(target) {
    const source = this.picked;
    if (!source) return false;
    const move = `${source.place}-${target.place}`;
    if (!this.legal.includes(move)) {
      this.onTell(this.excuse?.(move) ?? this.#whyNot(source, target));
      shake(target.top);
      this.pick(undefined);
      return false;
    }
    [this.lastPicked, this.#movedTo, this.#movedAt] = [source, target, performance.now()];
    this.pick(undefined);
    this.onMove(move);
    return true;
  }

  /** Play the picked card if there is only one way to: piles of equal height are one way. */
  playObvious() {
    const piles = this.targetsOf(this.picked).filter((pile) => pile.kind === "building");
    const heights = new Set(piles.map((pile) => this.#height(pile)));
    if (heights.size === 1) this.drop(piles[0]);
    else if (heights.size) this.onTell(_("Choose a building pile for it."));
    else {
      shake(this.picked?.top);
      this.onTell(_("That card fits no building pile yet."));
    }
  }

  /** @param {Pile} pile */
  #height(pile) {
    return this.board.position?.building[pileOf(pile.place)].length ?? 0;
  }

  /** @param {Pile} source @param {Pile} target */
  #whyNot(source, target) {
    if (target.kind === "building") {
      const about = { pile: pileOf(target.place) + 1, number: this.#height(target) + 1 };
      return [8, 11].includes(about.number)
        ? _("Building pile {pile} needs an {number}.", about)
        : _("Building pile {pile} needs a {number}.", about);
    }
    if (!target.place.startsWith("d"))
      return _("Cards go on a building pile or your own discards.");
    if (source.kind !== "in-hand") return _("Only a card from your hand can be discarded.");
    return _("That card cannot be discarded in this game.");
  }

  /** @param {MouseEvent} event */
  #clicked(event) {
    const { target, timeStamp, detail } = event;
    const pile = this.pileAt(target);
    const mat = this.board.seats.find((seat) =>
      seat.element.contains(/** @type {Node} */ (target)),
    );
    const picked = this.picked;
    // The second half of a double tap on a pile is not a new wish.
    if (
      detail > 1 &&
      pile === this.#movedTo &&
      timeStamp - this.#movedAt < DOUBLE_TAP_MS &&
      !picked
    )
      return;

    if (!pile) {
      this.pick(undefined);
      if (mat && /** @type {Element} */ (target).closest(".plate")) this.board.spread(mat.seat);
    } else if (pile === picked) {
      if (timeStamp - this.#pickedAt < DOUBLE_TAP_MS) this.playObvious();
      else this.pick(undefined);
    } else if (picked && this.#aimsAt(picked, pile)) {
      this.drop(pile);
    } else if (mat && pile.element.dataset.more && detail && this.#onStrip(pile, event)) {
      this.board.spread(mat.seat);
    } else if (this.isSource(pile)) {
      this.#pickedAt = timeStamp;
      this.pick(pile);
    } else if (mat && pile.kind === "discard" && pile.top) {
      this.board.spread(mat.seat);
    } else if (this.legal.length) {
      this.onTell(_("First pick a card from your hand, stock or discards."));
    } else if (this.board.position?.seat != null && !this.board.position.result && pile.place) {
      this.onTell(_("Wait for your turn."));
    }
  }

  /** Whether a tap on `pile` means "put it here" and not "pick this instead".
   * @param {Pile} picked @param {Pile} pile */
  #aimsAt(picked, pile) {
    if (pile.kind === "building") return true;
    return pile.place.startsWith("d") && (picked.kind === "in-hand" || !pile.top);
  }

  /** Whether a tap is on the "+n" at the head of a fanned pile. @param {Pile} pile @param {MouseEvent} tap */
  #onStrip(pile, tap) {
    const box = pile.element.getBoundingClientRect();
    return tap.clientY - box.top < box.width * 0.4;
  }
}
