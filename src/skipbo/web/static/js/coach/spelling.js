// A line of moves in words, for those who cannot see it numbered on the table.

import { cardName } from "../board/card.js";
import { pileOf } from "../board/position.js";
import { _ } from "../words.js";

/** @param {string} source */
function origin(source) {
  const about = { pile: pileOf(source) + 1 };
  if (source.startsWith("h")) return _("from the hand");
  if (source.startsWith("d")) return _("from discard pile {pile}", about);
  if (source.startsWith("pd")) return _("from the partner's discard pile {pile}", about);
  return source === "s" ? _("from the stock") : _("from the partner's stock");
}

/** @param {{moves: string[], cards: (number | null)[]}} line */
export const spell = ({ moves, cards }) =>
  moves
    .map((move, index) => {
      const [source, target] = move.split("-");
      if (!target) return `${_("Pass")}.`;
      const about = {
        card: cardName(cards[index]),
        source: origin(source),
        pile: pileOf(target) + 1,
      };
      return target.startsWith("b")
        ? _("{card} {source} on building pile {pile}.", about)
        : _("{card} on discard pile {pile}.", about);
    })
    .join(" ");
