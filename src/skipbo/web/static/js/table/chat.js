// Talk and announcements. The chat takes a spare corner or the notice's place, never a card's.

/** @import {Line, Table} from "../types.js" */

import { once } from "../dialogs.js";
import { byId, make, setAttribute } from "../dom.js";
import { nameOf } from "../names.js";
import { _ } from "../words.js";
import { session } from "./session.js";

const LINES_KEPT = 100;
const { root } = session.board;
const form = byId("say", HTMLFormElement);
const opener = byId("open-chat");
let lastId = -1;
let hasHistory = false;

/** @param {Table} table @param {Line} line */
function announcement(table, { seat, name, notice }) {
  const about = { name: name ?? _("Player {number}", { number: seat + 1 }) };
  /** @type {Record<string, string>} */
  const texts = {
    joined: _("{name} has joined.", about),
    moved: _("{name} has moved to another device.", about),
    reissued: _("The host has made a new link for {name}'s seat.", about),
    bot: _("A bot has taken seat {number}.", { number: seat + 1 }),
    resigned: _("{name} has resigned.", about),
    left: _("{name} has left the table.", about),
    settings: _("{name} has changed the table's settings.", about),
  };
  return texts[notice ?? ""] ?? nameOf(table, seat);
}

/** @param {Table} table @param {Line} line */
const item = (table, line) =>
  line.text === null
    ? make("p", { class: "soft" }, announcement(table, line))
    : make("p", {}, make("bdi", {}, line.name ?? nameOf(table, line.seat)), ": ", line.text);

session.on("chat", (/** @type {Line[]} */ lines) => {
  const table = session.state?.table;
  if (!table) return;
  for (const line of lines.filter(({ id }) => id > lastId)) {
    lastId = line.id;
    for (const log of [byId("chat-log"), byId("chat-all")]) {
      log.append(item(table, line));
      if (log.childElementCount > LINES_KEPT) log.firstElementChild?.remove();
      log.scrollTo(0, log.scrollHeight);
    }
    const isOwn = table.yours.includes(line.seat) && line.notice !== "reissued";
    if (!hasHistory || isOwn || byId("chat-log").checkVisibility()) continue;
    session.tell(item(table, line).textContent);
    opener.classList.toggle("unread", line.text !== null);
  }
  hasHistory = true;
});

session.watch(({ table: { seats, yours, spectators } }) => {
  const others = seats.some(({ kind }, seat) => kind === "person" && !yours.includes(seat));
  const company = others || spectators > 0;
  root.classList.toggle("company", company);
  opener.hidden = !company;
  form.classList.toggle("mute", !yours.length);
});

/** @param {boolean} open */
function showChat(open) {
  root.classList.toggle("aside-open", open);
  setAttribute(opener, "aria-expanded", open);
  opener.classList.remove("unread");
  byId("chat-log").scrollTo(0, 1e6);
  (open ? form.text : opener).focus({ preventScroll: true });
}

opener.onclick = () => showChat(root.dataset.shape === "wide" || opener.ariaExpanded !== "true");
byId("close-chat").onclick = () => showChat(false);
byId("chat-sheet").addEventListener("opened", () => byId("chat-all").scrollTo(0, 1e6));
form.onkeydown = ({ key }) => {
  if (key === "Escape") showChat(false);
};
form.onsubmit = once(async () => {
  const text = form.text.value;
  if (!text.trim()) return;
  await session.post("/chat", { text });
  form.text.value = form.text.value.replace(text, "");
});
