// The lesson. The server knows the script, and says after each move what comes next.

/** @import {View} from "../types.js" */

import { get, post } from "../api.js";
import { Board } from "../board/board.js";
import { once, openSheet, toast } from "../dialogs.js";
import { byId, make, refill } from "../dom.js";
import { remember } from "../memory.js";
import { peopleAt } from "../names.js";
import { describe } from "../table/story.js";
import { _, sentence } from "../words.js";
import { tableOf } from "./company.js";

/** @typedef {{view: View, legal: string[], wanted: string[], shown: boolean, steps: number,
 *   text: string}} Stand */

const [OWN_MS, OTHER_MS] = [150, 1100];
const board = new Board(byId("board"), { onMove: play, onTell: (text) => advise(text) });
/** @type {Stand} */
let stand;
// Kept in the history, so that a reload goes on at the same step.
/** @type {string[]} */
let moves = history.state?.moves ?? [];

/** @param {string} [slip] what was wrong with the learner's try */
function advise(slip) {
  refill(byId("advice"), [slip, stand.text], () => [
    slip ? make("strong", {}, `${slip} `) : "",
    stand.text,
  ]);
  board.suggest(stand.shown || slip ? stand.wanted.slice(0, 1) : []);
}

/** @param {string[]} made @returns {Promise<Stand>} */
const standAfter = (made) => get(`/api/lesson?moves=${made.join(",")}`);

const company = (/** @type {Stand} */ { view }) => tableOf(view.rules, [null, _("Fox")], [0]);

/** @param {Stand} reached */
function show(reached) {
  stand = reached;
  board.show(stand.view, peopleAt(company(stand)));
  board.offer(stand.wanted);
  Object.assign(byId("progress"), { max: stand.steps, value: moves.length });
  advise();
  if (!stand.view.result) return;
  remember("taught", true);
  byId("ending-text").textContent = stand.text;
  openSheet("ending");
}

/** @param {string} move */
async function play(move) {
  board.offer([]);
  board.suggest([]);
  try {
    const next = await standAfter([...moves, move]);
    moves = [...moves, move];
    history.replaceState({ moves }, "");
    for (const event of next.view.events) {
      const told = describe(company(next), event);
      if (told) byId(event.seat ? "advice" : "speech").replaceChildren(told);
      await board.animate([event], event.seat ? OTHER_MS : OWN_MS);
    }
    show(next);
  } catch (error) {
    show(stand);
    toast(sentence(/** @type {Error} */ (error).message));
  }
}

board.input.excuse = (move) => (stand.legal.includes(move) ? _("Not that one yet.") : undefined);

byId("play").onclick = once(async () => {
  const { id } = await post("/api/tables", { rules: { stock: 10 }, seats: ["human", "easy"] });
  location.assign(`/t/${id}`);
});

standAfter(moves).then(show, ({ message }) => toast(sentence(message)));
