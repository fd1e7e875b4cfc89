/** @import {Rules} from "./types.js" */

import { _, ngettext } from "./words.js";

/** A game's rules in one line. @param {Rules} rules */
export function summarise({ players, stock, teams, target, discard_wilds, open_discards }) {
  const isEven = stock.every((size) => size === stock[0]);
  return [
    teams
      ? _("{count} teams of two", { count: players / 2 })
      : _("{count} players", { count: players }),
    isEven
      ? ngettext("{count} card each", "{count} cards each", stock[0])
      : _("stocks of {sizes}", { sizes: stock.join("/") }),
    target ? _("match to {target}", { target }) : _("one round"),
    !discard_wilds && _("no wild discards"),
    !open_discards && _("hidden discards"),
  ]
    .filter(Boolean)
    .join(" · ");
}
