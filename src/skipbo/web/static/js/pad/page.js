// One sheet's page: reading it, and writing on it.

/** @import {Pad} from "./sheet.js" */

import { get, post, Refusal } from "../api.js";
import { actionButton, closeSheets, confirmed, once, openSheet } from "../dialogs.js";
import { byId, pageData, refill, setText } from "../dom.js";
import { _ } from "../words.js";
import { fillHeading, readHeading } from "./heading.js";
import { allRounds, dateOf, standings, verdict } from "./sheet.js";

const LOOK_AGAIN_MS = 5000;

/** @type {Pad} */
let pad = pageData("pad");
const address = `/api/pads/${pad.id}`;
const [round, heading] = ["round-form", "heading-form"].map((id) => byId(id, HTMLFormElement));
/** @type {HTMLInputElement[]} */
const cardsLeft = [...round.left];
/** Where the open dialog writes, and the version that its writer saw. */
let draft = { dialog: "", path: "", version: 0 };

/** @param {Pad} news */
function draw(news) {
  if (news.version < pad.version) return;
  pad = news;
  setText(byId("date"), dateOf(pad));
  setText(byId("verdict"), verdict(pad));
  byId("verdict").classList.toggle("won", pad.winner !== null);
  refill(byId("standings"), pad, () => standings(pad));
  refill(byId("rounds"), pad, () => [allRounds(pad, pad.yours ? correctButton : String)]);
  if (!pad.yours) return;
  const next = _("Score round {round}", { round: pad.rounds.length + 1 });
  setText(byId("next"), pad.winner === null ? next : _("Rematch"));
  byId("how-to-correct").hidden = !pad.rounds.length;
}

/** @param {number} number */
function correctButton(number) {
  const button = actionButton(String(number), () => openRound(number));
  button.ariaLabel = _("Correct round {round}", { round: number });
  return button;
}

/** @param {string} dialog @param {string} path */
function begin(dialog, path) {
  draft = { dialog, path, version: pad.version };
  complain("");
  openSheet(dialog);
}

/** @param {string} reason */
const complain = (reason) => setText(byId(`${draft.dialog}-problem`), reason);

/** @param {number} number from 1; one past the last for a new round */
function openRound(number) {
  const written = pad.rounds.at(number - 1);
  setText(byId("round-title"), _("Round {round}", { round: number }));
  round.querySelectorAll("bdi").forEach((label, side) => {
    label.textContent = pad.names[side];
    cardsLeft[side].value = String(written?.cards_left[side] ?? "");
  });
  byId("remove").hidden = !written;
  begin("round", written ? `/rounds/${number}` : "/rounds");
}

/** @param {object} change */
async function save(change) {
  try {
    draw(await post(address + draft.path, { ...change, version: draft.version }));
  } catch (error) {
    if (error instanceof Refusal && error.code === "stale") {
      draw(await get(address));
      draft.version = pad.version;
    }
    throw error;
  }
  closeSheets();
  byId("next").focus({ preventScroll: true }); // a round's button has been drawn anew
}

async function rematch() {
  const { names, teams, target } = pad;
  location.assign(`/pads/${(await post("/api/pads", { names, teams, target })).id}`);
}

if (pad.yours) {
  byId("next").onclick = once(() =>
    pad.winner === null ? openRound(pad.rounds.length + 1) : rematch(),
  );
  byId("rename").onclick = () => {
    fillHeading(heading, pad);
    begin("heading", "/heading");
  };
}
round.onsubmit = once(
  () => save({ cards_left: cardsLeft.map((field) => field.valueAsNumber) }),
  complain,
);
heading.onsubmit = once(() => save(readHeading(heading)), complain);
byId("remove").onclick = once(async () => {
  const warning = _("The round is removed, and later rounds move up.");
  if (await confirmed(warning, _("Remove"))) await save({ cards_left: null });
}, complain);
byId("print").onclick = () => print();

// Others at the table may follow the sheet by its link. A look that fails is made up by the next.
const lookAgain = () => document.hidden || get(address).then(draw, () => {});
setInterval(lookAgain, LOOK_AGAIN_MS);
document.addEventListener("visibilitychange", lookAgain);
draw(pad);
