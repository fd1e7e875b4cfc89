// The hint: a line numbered on the table, which stays for as long as the player follows it.

import { get } from "../api.js";
import { spell } from "../coach/spelling.js";
import { byId, make } from "../dom.js";
import { _ } from "../words.js";
import { session } from "./session.js";

const SLOW_MS = 600;
const { board, outbox } = session;

/** The moves still to make, and the version that the table has when they are due. */
let [line, due] = [/** @type {string[]} */ ([]), 0];

const reached = () => (session.state?.version ?? 0) + outbox.moves.length;

const draw = () => board.suggest(session.legal.length && reached() === due ? line : []);

export async function showHint() {
  // The server must have every move that the player has made.
  while (outbox.moves.length && session.legal.length) {
    await new Promise((go) => session.addEventListener("change", go, { once: true }));
  }
  if (!session.legal.length) return;
  const why = session.state?.compiling
    ? _("The computer is warming up, just this once.")
    : _("Thinking…");
  const slow = setTimeout(() => session.tell(why), SLOW_MS);
  const hint = await get(session.path("/hint")).finally(() => clearTimeout(slow));
  if (hint.version !== reached() || !session.legal.length) return;
  [line, due] = [hint.moves, hint.version];
  draw();
  session.tell(hint.reason);
  byId("speech").append(make("p", {}, spell(hint)));
}

session.watch(draw);
session.on("event", ({ move }) => {
  if (move) [line, due] = [move === line[0] ? line.slice(1) : [], due + 1];
});
