// What has happened since your last turn.

/** @import {GameEvent, Table} from "../types.js" */

import { avatar, cardChip } from "../board/card.js";
import { byId, make, refill } from "../dom.js";
import { peopleAt } from "../names.js";
import { _, ngettext } from "../words.js";
import { session } from "./session.js";
import { describe } from "./story.js";

/** The latest turn of each other seat, oldest first.
 * @param {GameEvent[]} events @param {number | null} own @param {number} players */
function turnsSince(events, own, players) {
  /** @type {GameEvent[][]} */
  const turns = [];
  for (const event of events) {
    if (event.move && turns.at(-1)?.[0].seat !== event.seat) turns.push([]);
    turns.at(-1)?.push(event);
  }
  if (turns.at(-1)?.[0].seat === own && !turns.at(-1)?.some(endsTurn)) turns.pop();
  return turns.slice(turns.findLastIndex(([first]) => first.seat === own) + 1).slice(-players);
}

/** @param {GameEvent} event */
const endsTurn = ({ type }) => type === "discard" || type === "pass";

/** @param {GameEvent} event */
const isFromStock = ({ move = "" }) => /^p?s-/.test(move);

/** @param {Table} table @param {GameEvent[]} turn */
function row(table, turn) {
  const { seat } = turn[0];
  const person = peopleAt(table)[seat];
  const cards = turn.flatMap((event) => {
    if (event.type !== "play" && event.type !== "discard") return [];
    const chip = cardChip(event.card ?? 0, event.number);
    chip.ariaLabel = describe(table, event);
    chip.classList.toggle("from-stock", isFromStock(event));
    if (event.type === "play") return [chip];
    const [before, after] = _("discards {card}").split("{card}");
    return [make("span", { class: "soft" }, before, chip, after)];
  });
  const stock = turn.filter(isFromStock).length;
  const notes = turn.filter(({ type }) => ["pass", "sweep", "shuffle"].includes(type));
  const gain = stock ? ngettext("{count} stock card", "{count} stock cards", stock) : "";
  return make(
    "li",
    {},
    make(
      "div",
      { class: "who" },
      avatar(person, seat),
      make("bdi", {}, person.name),
      make("em", {}, gain),
    ),
    make(
      "div",
      { class: "cards" },
      ...(turn[0].type === "play" ? [make("span", { class: "soft" }, _("plays"))] : []),
      ...cards,
    ),
    ...notes.map((event) => make("p", { class: "soft" }, describe(table, event))),
  );
}

session.watch(({ view, table }) => {
  const own = table.yours.length ? session.board.near : null;
  const turns = turnsSince(view?.events ?? [], own, table.seats.length);
  const rows = () => turns.map((turn) => row(table, turn));
  refill(byId("recap-list"), [turns, table.seats], rows);
  refill(byId("recap-aside"), [turns, table.seats], () => rows().reverse());
  byId("recap-empty").hidden = turns.length > 0;
});
