// What the people, bots and sides at a table are called.

/** @import {Person, Summary} from "./types.js" */

import { _, listed } from "./words.js";

/** @type {Record<string, string>} */
export const LEVELS = {
  easy: _("Easy"),
  medium: _("Medium"),
  hard: _("Hard"),
  master: _("Master"),
};

/** A bot is named for its seat, since several may play at one level. */
const BOTS = [_("Heron"), _("Fox"), _("Otter"), _("Lynx"), _("Owl"), _("Ibex")];

/** @param {string | null} level */
export const levelName = (level) => LEVELS[level ?? ""] ?? level;

/** Whether a seat is the reader's one and only. @param {Summary} table @param {number} seat */
export const isYou = ({ yours }, seat) => yours.length === 1 && yours[0] === seat;

/** @param {Summary} table @param {number} seat */
export function nameOf(table, seat) {
  const { kind, name } = table.seats[seat];
  if (kind === "open") return _("Open seat");
  if (kind === "bot") return name ?? BOTS[seat];
  return name ?? (isYou(table, seat) ? _("You") : _("Player {number}", { number: seat + 1 }));
}

/** @param {Summary} table @param {number} side */
export const seatsOf = (table, side) =>
  table.seats.flatMap((seat, number) => (seat.side === side ? [number] : []));

/** @param {Summary} table @param {number} side */
export const sideName = (table, side) =>
  listed(seatsOf(table, side).map((seat) => nameOf(table, seat)));

/** @param {Summary} table @param {number} side */
export const isYourSide = (table, side) => seatsOf(table, side).some((seat) => isYou(table, seat));

/** Everybody, as the board shows them. @param {Summary} table @returns {Person[]} */
export function peopleAt(table) {
  return table.seats.map(({ kind, level, side, present, stand_in, resigned }, seat) => {
    const away = kind === "person" && present === false;
    const notes = [];
    if (table.rules.teams && !isYou(table, seat)) {
      notes.push(isYourSide(table, side) ? _("Partner") : _("Team {number}", { number: side + 1 }));
    }
    if (kind === "bot") notes.push(levelName(level));
    else if (resigned) notes.push(_("resigned"));
    else if (stand_in) notes.push(_("away, bot plays"));
    else if (away) notes.push(_("away"));
    return { name: nameOf(table, seat), note: notes.join(" · "), away, bot: kind === "bot" };
  });
}
