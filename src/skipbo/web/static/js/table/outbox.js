// Moves that are on the board already, and that the server has yet to confirm.

/** @import {GameEvent, Position, State} from "../types.js" */

import { Refusal } from "../api.js";
import { cardAt, handPlace, partnerOf } from "../board/position.js";

export const HOLD_MS = 1800;

/** @typedef {{version: number, event: GameEvent}} Sent */

export class Outbox {
  /** @type {Sent[]} */
  moves = [];
  /** A discard that can still be taken back. @type {Sent | undefined} */
  held;
  #timer = 0;
  #sending = Promise.resolve();

  /** @param {(version: number, move?: string) => Promise<unknown>} send
   * @param {(refusal?: Refusal) => void} onChange */
  constructor(send, onChange) {
    this.send = send;
    this.onChange = onChange;
  }

  get events() {
    return this.moves.map(({ event }) => event);
  }

  /** Whether the turn has been ended, as far as the player is concerned. */
  get endsTurn() {
    return this.events.some(({ type }) => type !== "play");
  }

  /** @param {number} version of the last confirmed state @param {GameEvent} event */
  add(version, event) {
    const move = { version: version + this.moves.length, event };
    this.moves.push(move);
    if (event.type !== "discard") return this.#post(move);
    this.held = move;
    this.#timer = setTimeout(() => this.release(), HOLD_MS);
  }

  /** Send the held discard now. */
  release() {
    const move = this.#unhold();
    if (!move) return;
    this.#post(move);
    this.onChange();
  }

  /** Take the held discard back. */
  withdraw() {
    return this.#unhold() && this.moves.pop()?.event;
  }

  /** Forget the moves that `state` includes, and any that it has made pointless.
   * @param {State} state */
  settle({ version, legal }) {
    this.moves = this.moves.filter((move) => move.version >= version);
    if (!legal.includes(this.moves[0]?.event.move ?? "")) this.#clear();
  }

  #clear() {
    this.#unhold();
    this.moves = [];
  }

  #unhold() {
    const move = this.held;
    clearTimeout(this.#timer);
    this.held = undefined;
    return move;
  }

  /** One at a time, so that they arrive in order. @param {Sent} move */
  #post(move) {
    this.#sending = this.#sending.then(async () => {
      try {
        if (this.moves.includes(move)) await this.send(move.version, move.event.move);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (!this.moves.includes(move)) return;
        this.moves.splice(this.moves.indexOf(move));
        this.#unhold();
        this.onChange(error);
      }
    });
  }
}

/** The event that a move will cause. @param {Position} position @param {string} move
 * @returns {GameEvent} */
export function eventOf(position, move) {
  const seat = position.current_seat;
  const [source, target] = move.split("-");
  if (!target) return { type: "pass", seat, move };
  const card = cardAt(position, seat, source) ?? 0;
  return { type: target.startsWith("b") ? "play" : "discard", seat, move, card };
}

/**
 * What to offer while the server's list of legal moves is on its way: the cards that match what a
 * pile is labelled as needing. Like a premove in chess this is a guess, and the server decides.
 * @param {Position} position
 */
export function premoves(position) {
  const { rules, hand, building, current_seat: seat } = position;
  const own = ["s", "d1", "d2", "d3", "d4"];
  const shared = partnerOf(rules, seat) === seat ? [] : own.map((place) => `p${place}`);
  return [...new Set(hand.map(handPlace)), ...own, ...shared].flatMap((source) => {
    const card = cardAt(position, seat, source);
    return building.flatMap(({ length }, pile) => [
      ...(card === length + 1 || (card === 0 && length < 12) ? [`${source}-b${pile + 1}`] : []),
      ...(source.startsWith("h") && (card || rules.discard_wilds)
        ? [`${source}-d${pile + 1}`]
        : []),
    ]);
  });
}
