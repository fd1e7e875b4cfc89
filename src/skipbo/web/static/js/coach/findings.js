// What the review found: luck against play, each player's figures, and the costliest turns.

/** @import {Result, Summary} from "../types.js" */
/** @import {Line, Mistake, Review} from "./types.js" */

import { avatar, cardChip } from "../board/card.js";
import { actionButton } from "../dialogs.js";
import { byId, make, setText } from "../dom.js";
import { isYourSide, nameOf, peopleAt, sideName } from "../names.js";
import { _ } from "../words.js";
import { amount, percent, signed } from "./figures.js";
import { spell } from "./spelling.js";

const EVEN = 0.5; // stock cards
const TELLING_DROP = 0.02;

/** @param {Summary} table @param {Result | null} result */
export function outcome(table, result) {
  if (!result) return _("An unfinished round");
  if (result.winner === null) return _("No winner");
  if (isYourSide(table, result.winner)) return _("You won");
  return _("Winner: {name}", { name: sideName(table, result.winner) });
}

/** @param {Review["sides"][number]} winner */
function verdict({ luck, play, luck_share }) {
  if (luck < EVEN && play < EVEN) return _("Neither luck nor skill gave the winner a clear edge.");
  if (play < -EVEN) return _("Luck decided it, against better play.");
  if (luck < -EVEN) return _("Skill decided it, against the luck of the cards.");
  if (luck_share > 2 / 3) return _("It was mostly luck.");
  return luck_share < 1 / 3 ? _("It was mostly skill.") : _("Luck and skill both had a part.");
}

/** @param {Summary} table @param {number} seat */
const who = (table, seat) =>
  make(
    "span",
    { class: "who" },
    avatar(peopleAt(table)[seat], seat),
    make("bdi", {}, nameOf(table, seat)),
  );

/** @param {Review} review @param {Summary} table @param {Result | null} result */
function drawBalance({ sides }, table, result) {
  const winner = result?.winner ?? null;
  const side = winner ?? table.seats[table.yours[0] ?? 0].side;
  const { luck, play, luck_share: share } = sides[side];
  setText(byId("verdict"), winner === null ? "" : verdict(sides[side]));
  byId("balance").hidden = !luck && !play;
  byId("balance").style.setProperty("--luck", `${share * 100}%`);
  setText(byId("luck-share"), percent(share));
  setText(byId("play-share"), percent(1 - share));
  const edge = { name: sideName(table, side), luck: signed(luck), play: signed(play) };
  setText(byId("edge"), _("{name}: {luck} stock cards by luck, {play} by skill.", edge));
}

/** @param {string} title @param {Line} line */
function lineOf(title, line) {
  const chips = line.moves.map((move, index) => {
    const chip = move === "pass" ? make("span", {}, _("Pass")) : cardChip(line.cards[index]);
    chip.classList.toggle("from-stock", move.includes("s-"));
    if (!move.includes("-d")) return chip;
    const pile = _("Discard pile {pile}:", { pile: move.slice(-1) });
    return make("span", { class: "discarded" }, pile, " ", chip);
  });
  const cards = make("span", { class: "cards", role: "img", "aria-label": spell(line) }, ...chips);
  return [
    make("dt", {}, title),
    make("dd", {}, cards, make("span", { class: "soft" }, line.reason)),
  ];
}

/** @param {Mistake} mistake */
function costOf({ cost, played, better }) {
  const cards = cost < 0.05 ? "" : _("Cost about {cost} stock cards.", { cost: amount(cost) });
  if (better.chance - played.chance < TELLING_DROP) return cards;
  const chances = { played: percent(played.chance), better: percent(better.chance) };
  return `${cards} ${_("Chance of winning {played} instead of {better}.", chances)}`;
}

/** @param {Review} review @param {Summary} table @param {Result | null} result
 * @param {(mistake: Mistake) => void} onShow */
export function drawFindings(review, table, result, onShow) {
  drawBalance(review, table, result);
  const rows = review.seats.map(({ accuracy, luck, given_away, decisions }, seat) => {
    const figures = [decisions ? percent(accuracy / 100) : "–", amount(given_away), signed(luck)];
    const cells = figures.map((figure) => make("td", {}, figure));
    return make("tr", {}, make("th", { scope: "row" }, who(table, seat)), ...cells);
  });
  byId("figures").replaceChildren(...rows);

  const entries = review.mistakes.map((mistake, index) => {
    const turn = _("Turn {turn}", { turn: mistake.turn });
    const button = actionButton(_("Show"), () => onShow(mistake));
    button.ariaLabel = `${_("Show")}: ${nameOf(table, mistake.seat)}, ${turn}`;
    const title = [
      make("span", { class: "mark" }, String(index + 1)),
      make("bdi", {}, nameOf(table, mistake.seat)),
      make("span", { class: "soft" }, turn),
    ];
    return make(
      "li",
      {},
      make("div", { class: "heading" }, make("h3", {}, ...title), button),
      make("p", { class: "soft" }, costOf(mistake)),
      make(
        "dl",
        {},
        ...lineOf(_("Played"), mistake.played),
        ...lineOf(_("Better"), mistake.better),
      ),
    );
  });
  byId("mistakes").replaceChildren(...entries);
  byId("flawless").hidden = entries.length > 0;
}
