// The shapes that the server sends. Only the type checker reads this file.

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

/**
 * @typedef {object} TableSeat
 * @property {"open" | "person" | "bot"} kind
 * @property {string | null} name
 * @property {string | null} level
 * @property {number} side
 * @property {boolean} resigned
 * @property {boolean} [present]
 * @property {boolean} [stand_in]
 */

/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {"waiting" | "playing" | "round_over" | "over"} status
 * @property {number} game
 * @property {number} round
 * @property {Rules} rules
 * @property {TableSeat[]} seats
 * @property {number[]} totals
 * @property {number | null} winner
 * @property {number[]} tally
 * @property {number} rounds_finished
 * @property {number[]} yours
 */

/** @typedef {{hints: boolean, turn_seconds: number | null, stand_in_seconds: number | null}} Settings */

/** @typedef {{id: number, seat: number, name: string | null, text: string | null,
 *   notice: string | null}} Line */

/**
 * @typedef {object} Details
 * @property {Settings} settings
 * @property {number} host
 * @property {number} spectators
 * @property {string | null} code
 * @property {[number, number][]} dealer_draw
 * @property {(Result & {cards_left: number[]})[]} rounds
 * @property {Line[]} [chat]
 */

/** @typedef {Summary & Details} Table */

/**
 * @typedef {object} State
 * @property {number} version
 * @property {View | null} view
 * @property {number} events_from
 * @property {string[]} legal
 * @property {boolean} can_undo
 * @property {boolean} compiling
 * @property {number | null} seconds_left
 * @property {Table} table
 */

/**
 * A state as the socket pushes it. `table` is left out when it has not changed.
 * @typedef {Omit<State, "table"> & {type: "state" | "change", table?: Table, cause?: string,
 *   move?: string, by?: string}} Update
 */

export {};
