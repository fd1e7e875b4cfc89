// The score pad, which is also the ending of a round or a game.

/** @import {State, Table} from "../types.js" */

import { Refusal } from "../api.js";
import { avatar } from "../board/card.js";
import { once, openSheet } from "../dialogs.js";
import { byId, make, refill, setText } from "../dom.js";
import { isYourSide, peopleAt, seatsOf, sideName } from "../names.js";
import { _ } from "../words.js";
import { session } from "./session.js";
import { fanfare } from "./sound.js";

const sheet = byId("score", HTMLDialogElement);
const again = byId("again");
/** The table whose score is on show. It outlasts a deal that somebody else asks for.
 * @type {Table | undefined} */
let shown;
let announced = "";

/** @param {Table} table */
const hasEnded = ({ status }) => status === "round_over" || status === "over";

/** Who won a finished game. @param {Table} table */
function verdict(table) {
  const { winner, rules } = table;
  if (winner === null) return _("Nobody wins");
  if (isYourSide(table, winner)) return rules.teams ? _("Your team wins!") : _("You win!");
  const name = sideName(table, winner);
  return rules.teams ? _("{name} win", { name }) : _("{name} wins", { name });
}

/** @param {Table} table @returns {[string, string]} a heading, and why */
function outcome(table) {
  const { status, rounds, rules, round } = table;
  const last = rounds.at(-1);
  const goal = rules.target
    ? _("The first to {target} points wins the match.", { target: rules.target })
    : "";
  if (status === "over" && rounds.length < round)
    return [verdict(table), _("The game was resigned.")];
  if (!last) return [_("Score"), goal || _("The first to play their whole stock wins.")];
  const why = last.blocked ? _("No cards were left to draw, so the smallest stock wins.") : "";
  if (status === "over") return [verdict(table), why];
  const about = {
    round: rounds.length,
    name: last.winner === null ? "" : sideName(table, last.winner),
  };
  if (last.winner === null) return [_("Nobody wins round {round}", about), why];
  const yours = isYourSide(table, last.winner);
  return [
    yours ? _("You take round {round}", about) : _("Round {round} goes to {name}", about),
    why || goal,
  ];
}

/** @param {string[]} titles @param {HTMLElement[]} rows */
const grid = (titles, rows) =>
  make(
    "table",
    { class: "scores" },
    make(
      "thead",
      {},
      make("tr", {}, ...titles.map((title) => make("th", { scope: "col" }, title))),
    ),
    make("tbody", {}, ...rows),
  );

/** @param {(Node | string)[]} title @param {number[]} numbers */
const line = (title, numbers) =>
  make(
    "tr",
    {},
    make("th", { scope: "row" }, ...title),
    ...numbers.map((n) => make("td", {}, String(n))),
  );

/** @param {Table} table */
function standings(table) {
  const { rounds, rules, totals, tally, game, status } = table;
  const last = rounds.at(-1);
  /** @type {[string, number[] | undefined | false][]} */
  const all = [
    [_("Cards left"), last?.cards_left],
    [_("Points"), last?.points],
    [_("Total"), rules.target !== null && totals],
    [_("Games won"), (game > 1 || !last) && tally],
  ];
  const columns = all.flatMap(([title, values]) => (values ? [{ title, values }] : []));
  const people = peopleAt(table);
  const left = (/** @type {number} */ side) => last?.cards_left[side] ?? 0;
  const order = [...totals.keys()].sort((a, b) => totals[b] - totals[a] || left(a) - left(b));
  const rows = order.map((side) => {
    const faces = seatsOf(table, side).map((seat) => avatar(people[seat], seat));
    const who = make("span", { class: "who" }, ...faces, make("bdi", {}, sideName(table, side)));
    const row = line(
      [who],
      columns.map(({ values }) => values[side]),
    );
    row.classList.toggle("won", side === (status === "over" ? table.winner : last?.winner));
    return row;
  });
  return grid([rules.teams ? _("Team") : _("Player"), ...columns.map(({ title }) => title)], rows);
}

/** @param {Table} table */
function allRounds(table) {
  const names = table.totals.map((_total, side) => sideName(table, side));
  const rows = table.rounds.map(({ points }, index) => line([String(index + 1)], points));
  return make(
    "details",
    {},
    make("summary", {}, _("All rounds")),
    grid([_("Round"), ...names], rows),
  );
}

/** @param {State} state */
function draw({ table }) {
  const isOvertaken = sheet.open && shown && hasEnded(shown) && !hasEnded(table);
  if (!isOvertaken || !shown) shown = table;
  const score = shown;
  const [heading, why] = outcome(score);
  setText(byId("score-title"), heading);
  setText(byId("score-why"), why);
  refill(byId("score-pad"), score, () => [
    standings(score),
    ...(score.rounds.length > 1 ? [allRounds(score)] : []),
  ]);

  const { status, winner, yours } = score;
  const isWon =
    status === "over" && winner !== null && (yours.length !== 1 || isYourSide(score, winner));
  sheet.dataset.ending = hasEnded(score) ? (isWon ? "won" : status) : "";
  const review = byId("review", HTMLAnchorElement);
  review.hidden = !score.rounds.length;
  review.href = `/review/${score.id}?game=${score.game}&round=${score.rounds.length}`;
  const canDeal = hasEnded(table) && table.yours.length > 0;
  setText(
    again,
    canDeal ? (status === "over" ? _("Rematch") : _("Next round")) : _("Back to the table"),
  );
}

session.watch((state) => {
  const { game, rounds, status } = state.table;
  const isOver = hasEnded(state.table);
  if (!session.showing || sheet.open) draw(state);
  // Somebody who was away when the round ended gets its score on their return.
  const score = `score ${game} ${rounds.length} ${status === "over"}`;
  if (session.showing || score === announced || !(isOver || rounds.length)) return;
  announced = score;
  if (session.isNews(score) || isOver) {
    openSheet("score");
    again.focus();
    if (sheet.dataset.ending === "won") fanfare();
  }
});

sheet.addEventListener("close", () => session.state && draw(session.state));

again.onclick = once(async () => {
  const { table, version } = /** @type {State} */ (session.state);
  sheet.close();
  try {
    if (hasEnded(table) && table.yours.length) {
      await session.post(table.status === "over" ? "/rematch" : "/next", { version });
    }
  } catch (error) {
    // Somebody else has dealt, which is just as good.
    if (!(error instanceof Refusal && error.code === "stale")) throw error;
  }
});
