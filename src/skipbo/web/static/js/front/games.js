// This device's games, unfinished and past.

/** @import {Summary} from "../types.js" */

import { get, request } from "../api.js";
import { actionButton, confirmed, once } from "../dialogs.js";
import { byId, icon, make } from "../dom.js";
import { isYou, isYourSide, levelName, nameOf, sideName } from "../names.js";
import { summarise } from "../summary.js";
import { _, listed } from "../words.js";

/** @typedef {Summary & {your_turn: boolean, updated: number}} Game */

const PAGE = 10;
const { lang } = document.documentElement;
const locale = navigator.languages.find((tag) => tag.startsWith(lang)) ?? lang;
const when = new Intl.DateTimeFormat(locale, {
  dateStyle: "medium",
  timeStyle: "short",
});
/** @type {Game[]} */
let games = [];

/** @param {Game} game */
function company(game) {
  const names = game.seats.flatMap(({ kind, level }, seat) => {
    if (kind === "open" || isYou(game, seat)) return [];
    return kind === "bot" ? `${nameOf(game, seat)} (${levelName(level)})` : nameOf(game, seat);
  });
  return names.length ? _("With {names}", { names: listed(names) }) : _("A new table");
}

/** @param {Game} game */
function standing(game) {
  if (game.status === "over") {
    if (game.winner === null) return _("No winner");
    return isYourSide(game, game.winner)
      ? _("Won")
      : _("Winner: {name}", { name: sideName(game, game.winner) });
  }
  if (game.status === "waiting") return _("Waiting for players");
  if (game.status === "round_over") return _("Round over");
  return game.your_turn ? _("Your turn") : _("In play");
}

/** @param {Game} game */
async function remove(game) {
  const warning =
    game.status === "over"
      ? _("The game and its score are deleted from your list for good.")
      : _("You give up this game, and cannot return to it.");
  if (!(await confirmed(warning, _("Delete")))) return;
  await request("DELETE", `/api/tables/${game.id}`);
  games = games.filter((other) => other !== game);
  await loadGames(games.length);
}

/** @param {Game} game */
function row(game) {
  const score = game.rules.target && game.rounds_finished ? game.totals.join("\u00a0:\u00a0") : "";
  const facts = [summarise(game.rules), when.format(game.updated * 1000)];
  const link = make(
    "a",
    { class: "grow", href: `/t/${game.id}` },
    make("b", {}, company(game)),
    make("span", { class: game.your_turn ? "badge due" : "badge" }, standing(game)),
    score && make("span", { class: "badge score" }, score),
    make("span", { class: "soft" }, facts.join(" · ")),
  );
  const bin = actionButton("", () => remove(game), "plain");
  bin.ariaLabel = _("Delete: {game}", { game: company(game) });
  bin.append(icon("bin"));
  const label = _("Review: {game}", { game: company(game) });
  const about = { class: "button plain", href: `/review/${game.id}`, title: _("Review") };
  const review = make("a", { ...about, "aria-label": label }, icon("hint"));
  return make("li", {}, link, game.rounds_finished || game.game > 1 ? review : "", bin);
}

/** @param {number} [offset] how many of those on show to keep */
export async function loadGames(offset = 0) {
  const { tables } = await get(`/api/tables?limit=${PAGE + 1}&offset=${offset}`);
  games = [...games.slice(0, offset), ...tables.slice(0, PAGE)];
  const parts = Object.groupBy(games, ({ status }) => (status === "over" ? "past" : "unfinished"));
  for (const part of /** @type {const} */ (["unfinished", "past"])) {
    byId(part).hidden = !parts[part];
    byId(`${part}-games`).replaceChildren(...(parts[part] ?? []).map(row));
  }
  byId("more-games").hidden = tables.length <= PAGE;
}

byId("more-games").onclick = once(() => loadGames(games.length));
