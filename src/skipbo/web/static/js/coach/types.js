// What the review routes send. Only the type checker reads this file.

/** @import {GameEvent, Result, View} from "../types.js" */

/**
 * @typedef {object} Round
 * @property {number} round
 * @property {number} rounds
 * @property {string[]} names
 * @property {Result | null} result
 * @property {View} deal
 * @property {GameEvent[][]} moves
 */

/** @typedef {{moves: string[], cards: (number | null)[], chance: number, reason: string}} Line */

/** @typedef {{at: number, turn: number, seat: number, cost: number, played: Line,
 *   better: Line & {events: GameEvent[]}}} Mistake */

/**
 * @typedef {object} Review
 * @property {{accuracy: number, luck: number, given_away: number, decisions: number}[]} seats
 * @property {{luck: number, play: number, luck_share: number}[]} sides
 * @property {Mistake[]} mistakes
 * @property {{at: number, sides: number[]}[]} chances
 */

export {};
