// Drawing a score sheet. The server has done the sums.

/** @import {Heading} from "./heading.js" */

import { make } from "../dom.js";
import { _, ngettext } from "../words.js";

/** @typedef {{winner: number | null, blocked: boolean, counted: boolean, points: number[],
 *   cards_left: number[]}} Round */
/** @typedef {Heading & {id: string, version: number, updated: number, yours: boolean,
 *   rounds: Round[], totals: number[], winner: number | null}} Pad */

const day = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "long" });

/** @param {Pad} pad */
export const dateOf = (pad) => day.format(pad.updated * 1000);

/** @param {Pad} pad */
export function verdict({ winner, names, target }) {
  if (winner === null) return _("The first to {target} points wins the match.", { target });
  return _("{name} wins", { name: names[winner] });
}

/** Each side's way to the target, the leader first. @param {Pad} pad */
export function standings({ names, totals, target, winner }) {
  const order = [...names.keys()].sort((a, b) => totals[b] - totals[a]);
  return order.map((side) => {
    const row = make(
      "li",
      side === winner ? { class: "won" } : {},
      make("bdi", {}, names[side]),
      make("b", {}, String(totals[side])),
    );
    row.style.setProperty("--seat", String(side));
    row.style.setProperty("--way", String(Math.min(totals[side] / target, 1)));
    return row;
  });
}

/** @param {Round} round @param {number} side */
function cell({ winner, points, cards_left }, side) {
  const left = cards_left[side];
  return make(
    "td",
    side === winner ? { class: "won" } : {},
    side === winner ? `+${points[side]}` : "",
    make("small", {}, left ? ngettext("{count} left", "{count} left", left) : _("went out")),
  );
}

/** @param {Pad} pad @param {(number: number) => Node | string} label makes a round's heading */
export function allRounds({ names, rounds, totals }, label) {
  const lines = rounds.map((round, index) => {
    const note = round.counted ? round.blocked && _("blocked") : _("not counted");
    return make(
      "tr",
      round.counted ? {} : { class: "uncounted" },
      make("th", { scope: "row" }, label(index + 1), note ? make("small", {}, note) : ""),
      ...names.map((_name, side) => cell(round, side)),
    );
  });
  const titles = [_("Round"), ...names].map((title) =>
    make("th", { scope: "col", title }, make("bdi", {}, title)),
  );
  const sums = totals.map((total) => make("td", {}, String(total)));
  return make(
    "table",
    { class: "scores pad-sheet", "aria-labelledby": "rounds-title" },
    make("thead", {}, make("tr", {}, ...titles)),
    make("tbody", {}, ...lines),
    make("tfoot", {}, make("tr", {}, make("th", { scope: "row" }, _("Total")), ...sums)),
  );
}
