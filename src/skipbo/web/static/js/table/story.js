// Events in words.

/** @import {GameEvent, Summary} from "../types.js" */

import { cardName } from "../board/card.js";
import { partsOf, pileOf } from "../board/position.js";
import { isYou, nameOf } from "../names.js";
import { _, listed, ngettext } from "../words.js";

/** @param {Summary} table @param {GameEvent} event */
function sourceOf(table, { seat, move = "" }) {
  const { owner, source } = partsOf(table.rules, seat, move);
  if (source.startsWith("h")) return _("from the hand");
  if (owner !== seat)
    return source === "s" ? _("from the partner's stock") : _("from the partner's discards");
  return source === "s" ? _("from the stock") : _("from the discards");
}

/** One sentence, or nothing for an event that is not worth one.
 * @param {Summary} table @param {GameEvent} event */
export function describe(table, event) {
  const { type, seat, move = "", card = 0, number, count = 0, cards } = event;
  const you = isYou(table, seat);
  const about = { name: nameOf(table, seat), card: cardName(card, number), pile: pileOf(move) + 1 };
  switch (type) {
    case "play": {
      const play = { ...about, source: sourceOf(table, event) };
      return you
        ? _("You play {card} {source} on pile {pile}.", play)
        : _("{name} plays {card} {source} on pile {pile}.", play);
    }
    case "discard":
      return you ? _("You discard {card}.", about) : _("{name} discards {card}.", about);
    case "pass":
      return you ? _("You pass.") : _("{name} has no cards, and passes.", about);
    case "flip":
      return you
        ? _("Your new stock card: {card}.", about)
        : _("{name}'s new stock card: {card}.", about);
    case "complete":
      return _("Building pile {pile} is complete.", { pile: number ?? 0 });
    case "sweep":
      return _("Everybody passed, so the building piles are cleared.");
    case "shuffle":
      return ngettext(
        "{count} card makes a new draw pile.",
        "{count} cards are shuffled into a new draw pile.",
        count,
      );
    case "draw":
      return cards ? _("You draw {cards}.", { cards: listed(cards.map((c) => cardName(c))) }) : "";
    default:
      return "";
  }
}
