// Keeping a position in step with events. This moves the cards that an event names and judges
// nothing: what is legal, and what follows from a move, is for the server to say.

/** @import {GameEvent, Position, Rules, View} from "../types.js" */

/** @param {Rules} rules */
export const sideCount = (rules) => (rules.teams ? rules.players / 2 : rules.players);

/** @param {Rules} rules @param {number} seat */
export const partnerOf = (rules, seat) => (seat + sideCount(rules)) % rules.players;

/** The pile that a place such as `b2` or `pd3` names, from 0. @param {string} place */
export const pileOf = (place) => Number(place.at(-1)) - 1;

/** @param {number} card */
export const handPlace = (card) => `h${card || "W"}`;

/**
 * A move's parts. `source` is without the partner's `p`, and `owner` is whose card it is.
 * @param {Rules} rules @param {number} seat @param {string} move
 */
export function partsOf(rules, seat, move) {
  const [from, target] = move.split("-");
  const shared = from.startsWith("p");
  return { owner: shared ? partnerOf(rules, seat) : seat, source: from.slice(+shared), target };
}

/** The card on top of a source, such as `s` or `h7`.
 * @param {Position} position @param {number} seat @param {string} from */
export function cardAt(position, seat, from) {
  const { owner, source } = partsOf(position.rules, seat, from);
  if (source.startsWith("h")) return Number(source.slice(1)) || 0;
  const player = position.players[owner];
  return source === "s" ? player.stock_top : (player.discards[pileOf(source)].at(-1) ?? null);
}

/** The position after `event`. @param {Position} before @param {GameEvent} event */
export function after(before, event) {
  /** @type {Position} */
  const position = structuredClone({ ...before, events: undefined });
  const { seat, card = 0, count = 0 } = event;
  const player = position.players[seat];
  const hands = [seat === position.seat ? position.hand : [], position.hands?.[seat] ?? []];
  if (event.move || event.type === "draw") position.current_seat = seat;

  if (event.type === "draw") {
    position.draw_count -= count;
    player.hand_count += count;
    for (const hand of new Set(hands)) hand.push(...(event.cards ?? []));
  } else if (event.type === "play" || event.type === "discard") {
    const { owner, source, target } = partsOf(position.rules, seat, event.move ?? "");
    const from = position.players[owner];
    if (source === "s") {
      from.stock_top = null;
      from.stock_count -= 1;
    } else if (source.startsWith("d")) {
      from.discards[pileOf(source)].pop();
    } else {
      from.hand_count -= 1;
      for (const hand of new Set(hands)) {
        if (hand.includes(card)) hand.splice(hand.indexOf(card), 1);
      }
    }
    (event.type === "play" ? position.building : player.discards)[pileOf(target)].push(card);
  } else if (event.type === "flip") {
    player.stock_top = card;
  } else if (event.type === "uncover") {
    for (const pile of player.discards) if (pile.at(-1) === null) pile.splice(-1, 1, card);
  } else if (event.type === "complete") {
    position.completed.push(...position.building[(event.number ?? 1) - 1].splice(0));
  } else if (event.type === "sweep") {
    position.completed.push(...position.building.flatMap((pile) => pile.splice(0)));
  } else if (event.type === "shuffle") {
    position.completed = [];
    position.draw_count = count;
  }
  return position;
}

/** The round as it was dealt, worked back from a later view of it. @param {View} view
 * @returns {Position} */
export function asDealt(view) {
  const { rules, events } = view;
  const players = view.players.map(({ stock_top }, seat) => ({
    stock_top,
    stock_count: rules.stock[seat],
    hand_count: 0,
    discards: [[], [], [], []],
  }));
  let drawn = 0;
  for (const { type, seat, move = "", card = 0, count = 0 } of events.toReversed()) {
    const { owner, source } = partsOf(rules, seat, move);
    if (type === "play" && source === "s") players[owner].stock_top = card;
    if (type === "draw") drawn += count;
    if (type === "shuffle") drawn -= count;
  }
  const draw_count = view.draw_count + drawn;
  const building = view.building.map(() => []);
  return { ...view, hand: [], building, completed: [], draw_count, players, result: null };
}
