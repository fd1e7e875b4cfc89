// Whose turn it is and what to do next: on the screen, in the tab's title, and for a screen reader.

/** @import {State, View} from "../types.js" */

import { byId, make, setText } from "../dom.js";
import { isYou, nameOf } from "../names.js";
import { _ } from "../words.js";
import { session } from "./session.js";
import { chime } from "./sound.js";
import { describe } from "./story.js";

const TELL_MS = 5000;
const SPOKEN_KEPT = 40;
const { board, outbox } = session;
const title = document.title;
const line = byId("detail");

let [told, toldTimer, lastEvent, wasYours] = ["", 0, "", false];
/** @type {number | null | undefined} */
let listener;

/** @param {string} text */
function speak(text) {
  const speech = byId("speech");
  speech.append(make("p", {}, text));
  if (speech.childElementCount > SPOKEN_KEPT) speech.firstElementChild?.remove();
}

function advice() {
  const { legal } = session;
  if (outbox.held) return _("You can still take that back.");
  if (legal.includes("pass")) return _("Your hand is empty and there is nothing to draw.");
  if (!legal.length) return outbox.moves.length ? _("Sending…") : "";
  if (!legal.some((move) => move.includes("-b")))
    return _("Nothing fits. Discard to end your turn.");
  if (legal.some((move) => move.includes("-d")))
    return _("Play cards, then discard to end your turn.");
  return board.position?.hand.length ? _("Wilds cannot be discarded in this game.") : "";
}

/** @param {State} state @param {View} view
 * @returns {[string, string, boolean?]} a headline, a line below it, and whether it is your turn */
function words({ table, compiling }, view) {
  if (session.showing === "draw") return [_("Who deals?"), _("The highest card does.")];
  if (session.showing === "dealer") {
    const dealer = { name: nameOf(table, view.dealer) };
    const headline = isYou(table, view.dealer) ? _("You deal") : _("{name} deals", dealer);
    return [headline, _("The next player begins.")];
  }
  const seat = board.position?.current_seat ?? -1;
  if (seat < 0) return [table.status === "over" ? _("Game over") : _("Round over"), ""];

  const about = { name: nameOf(table, seat) };
  if (session.covered !== null) return [_("{name}'s turn", about), _("Pass the device."), true];
  if (
    board.position?.seat === seat &&
    (session.legal.length || !session.showing) &&
    !table.seats[seat].resigned
  ) {
    return [isYou(table, seat) ? _("Your turn") : _("{name}'s turn", about), advice(), true];
  }
  if (isYou(table, seat) && !table.seats[seat].resigned) return [_("Your turn"), lastEvent];
  const { kind, present, stand_in, resigned } = table.seats[seat];
  if (compiling && kind === "bot")
    return [_("{name}'s turn", about), _("The computer is warming up, just this once.")];
  const waiting = !present && !stand_in && !resigned ? _("{name} is away.", about) : "";
  const watching = table.yours.length ? "" : _("You are watching.");
  const headline = isYou(table, seat) ? _("A bot plays for you") : _("{name}'s turn", about);
  return [headline, waiting || lastEvent || watching];
}

function draw() {
  const { state } = session;
  if (!state?.view) return;
  // What was said of one hand must not be there for whoever holds the device next.
  if (board.position?.seat !== listener) byId("speech").replaceChildren();
  listener = board.position?.seat;
  const [headline, detail, yours = false] = words(state, state.view);
  const down = session.connection === "down" ? _("No connection. Trying again…") : "";
  setText(byId("headline"), headline);
  setText(line, down || told || detail);
  line.classList.toggle("told", Boolean(down || told));
  board.root.classList.toggle("yours", yours);
  // On a small screen, words that matter and need more than a line take the headline's room too.
  board.root.classList.remove("wordy");
  board.root.classList.toggle(
    "wordy",
    (yours || Boolean(told)) && line.scrollWidth > line.clientWidth,
  );
  document.title = yours ? `● ${headline} · skipbo` : title;
  if (yours && !wasYours) {
    chime();
    speak(`${headline}. ${detail}`);
  }
  wasYours = yours;
  drawClock();
}

function drawClock() {
  const clock = byId("clock");
  const { deadline, showing } = session;
  clock.hidden = deadline === null || Boolean(showing);
  const seconds = Math.max(0, Math.ceil(((deadline ?? 0) - Date.now()) / 1000));
  setText(clock, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  clock.classList.toggle("urgent", seconds <= 10);
}

session.watch(draw);
setInterval(drawClock, 500);

session.on("tell", (text) => {
  told = text;
  clearTimeout(toldTimer);
  if (text)
    toldTimer = setTimeout(() => session.tell(""), TELL_MS + Math.min(text.length, 100) * 30);
  if (text) speak(text);
  draw();
});

session.on("event", (event) => {
  const text = session.state ? describe(session.state.table, event) : "";
  if (!text) return;
  speak(text);
  const isOwn = event.seat === board.position?.seat;
  if (isOwn && event.move) told = "";
  if (event.type !== "draw") lastEvent = isOwn ? "" : text;
});
