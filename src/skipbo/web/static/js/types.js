// The shapes that the server sends about a round. Only the type checker reads this file.

/** @typedef {number | null} Card 1 to 12, 0 for a wild, or null for one that cannot be seen */

/**
 * @typedef {object} Rules
 * @property {number} players
 * @property {number[]} stock
 * @property {boolean} teams
 * @property {boolean} discard_wilds
 * @property {boolean} open_discards
 * @property {number | null} target
 */

/** @typedef {{winner: number | null, blocked: boolean, points: number[]}} Result */

/**
 * @typedef {object} GameEvent
 * @property {"draw" | "play" | "discard" | "pass" | "complete" | "flip" | "uncover" | "sweep"
 *   | "shuffle"} type
 * @property {number} seat
 * @property {string} [move]
 * @property {number} [card]
 * @property {number} [number]
 * @property {number} [count]
 * @property {number[]} [cards]
 */

/**
 * @typedef {object} Player
 * @property {Card} stock_top
 * @property {number} stock_count
 * @property {number} hand_count
 * @property {Card[][]} discards
 */

/**
 * What the board draws. Any view from the server is one.
 * @typedef {object} Position
 * @property {number | null} seat whose hand `hand` is
 * @property {number[]} hand
 * @property {number[][]} building
 * @property {number[]} completed
 * @property {number} draw_count
 * @property {Player[]} players
 * @property {Rules} rules
 * @property {number} current_seat
 * @property {Result | null} [result]
 * @property {number[][]} [hands] every seat's hand, to show them all open
 * @property {number} [near] the seat at the bottom of the screen, if not `seat`
 */

/** @typedef {Position & {dealer: number, totals: number[], events: GameEvent[]}} View */

/** @typedef {{name: string, note?: string, away?: boolean, bot?: boolean}} Person */

export {};
