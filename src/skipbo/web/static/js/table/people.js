// Who sits at the table: the waiting room before the deal, and a dialog after it.

/** @import {Table} from "../types.js" */

import { request } from "../api.js";
import { avatar } from "../board/card.js";
import { actionButton, confirmed, once, toast } from "../dialogs.js";
import { byId, make, refill, setText } from "../dom.js";
import { recall, remember } from "../memory.js";
import { LEVELS, nameOf, peopleAt } from "../names.js";
import { fillSettings, readSettings } from "../settings.js";
import { summarise } from "../summary.js";
import { _, ngettext } from "../words.js";
import { loadInvitation, showSeatLink } from "./invite.js";
import { session } from "./session.js";

const [join, rename, settings] = ["join", "rename", "settings"].map((id) =>
  byId(id, HTMLFormElement),
);
const sheet = byId("people-sheet", HTMLDialogElement);
let [wasInviting, knownSettings] = [false, ""];

/** @param {Table} table @param {number} seat */
function botPicker(table, seat) {
  const label = _("Give to a bot");
  const levels = Object.entries(LEVELS).map(([level, name]) => new Option(name, level));
  const picker = make(
    "select",
    { class: "small", "aria-label": label },
    new Option(`${label}…`, ""),
    ...levels,
  );
  picker.onchange = once(async () => {
    const level = picker.value;
    picker.value = "";
    const warning = _("{name} loses this seat for good.", { name: nameOf(table, seat) });
    if (table.seats[seat].kind === "open" || (await confirmed(warning, label))) {
      await session.post(`/seats/${seat}/bot`, { level });
    }
  });
  return picker;
}

/** @param {Table} table @param {number} seat */
function actionsFor(table, seat) {
  const { kind, present } = table.seats[seat];
  const about = { name: nameOf(table, seat) };
  if (table.yours.includes(seat)) {
    const text = _(
      "Open this on the other device. It works once, and whoever opens it takes this seat.",
    );
    return [actionButton(_("Change device"), () => showSeatLink(seat, "link", text))];
  }
  // The seat decides who partners whom.
  if (kind === "open" && table.rules.teams && !table.yours.length)
    return [actionButton(_("Sit here"), () => takeSeat(seat))];
  if (!table.yours.includes(table.host) || kind === "bot" || present) return [];
  if (kind === "open") return [botPicker(table, seat)];
  const reissue = async () => {
    const warning = _("{name}'s old device loses the seat, and everybody is told.", about);
    const text = _(
      "Send this to {name} alone. It works once, and whoever opens it takes the seat.",
      about,
    );
    if (await confirmed(warning, _("New link"))) await showSeatLink(seat, "reissue", text);
  };
  return [actionButton(_("New link"), reissue), botPicker(table, seat)];
}

/** @param {Table} table */
const rows = (table) =>
  peopleAt(table).map((person, seat) => {
    const { kind, side } = table.seats[seat];
    const wins = table.tally[side];
    const notes = [
      seat === table.host && _("Host"),
      person.note || (kind === "open" ? _("waiting…") : _("here")),
      wins && ngettext("{count} win", "{count} wins", wins),
    ];
    const note = make("span", { class: "soft" }, notes.filter(Boolean).join(" · "));
    const who = make("span", { class: "grow" }, make("b", {}, person.name), note);
    return make("li", { class: kind }, avatar(person, seat), who, ...actionsFor(table, seat));
  });

/** @param {Table} table */
function drawForms({ yours, host, seats, settings: chosen }) {
  rename.hidden = yours.length !== 1;
  rename.person.defaultValue = seats[yours[0]]?.name ?? "";
  byId("settings-box").hidden =
    !yours.includes(host) && (!yours.length || Boolean(seats[host].present));
  if (knownSettings !== JSON.stringify(chosen)) fillSettings(settings, chosen);
  knownSettings = JSON.stringify(chosen);
}

const invite = () => loadInvitation().catch(({ message }) => toast(message));

session.watch(({ table }) => {
  const [waiting, seated] = [table.status === "waiting", table.yours.length > 0];
  const home = waiting ? byId("lobby-people") : sheet;
  if (byId("people").parentElement !== home) home.append(byId("people"));
  const { seats, yours, host, tally, spectators } = table;
  refill(byId("seats"), [seats, yours, host, tally], () => rows(table));
  const watching = ngettext(
    "{count} person is watching.",
    "{count} people are watching.",
    spectators,
  );
  setText(byId("spectators"), spectators && !waiting ? watching : "");
  setText(byId("invite-title"), waiting ? _("Invite your friends") : _("Invite somebody to watch"));
  drawForms(table);

  const invitation = _("{name} invites you to play", { name: nameOf(table, host) });
  setText(byId("lobby-title"), seated ? _("The game begins when every seat is taken") : invitation);
  setText(byId("lobby-rules"), summarise(table.rules));
  join.hidden = seated;
  byId("leave").hidden = !seated;
  if (waiting && seated && !wasInviting) invite();
  if (waiting && !seated) byId("invite").hidden = true;
  wasInviting = waiting && seated;
});

sheet.addEventListener("opened", invite);

/** @param {number} [seat] by default the first that is open */
async function takeSeat(seat) {
  remember("name", join.person.value);
  await session.post("/join", { name: join.person.value, seat });
  session.socket.open(); // the socket may be older than the cookie
}

join.person.value = recall("name", "");
join.onsubmit = once(() => takeSeat());

rename.onsubmit = once(async () => {
  remember("name", rename.person.value);
  await session.post(`/seats/${session.state?.table.yours[0]}/name`, { name: rename.person.value });
  toast(_("Saved."));
});

settings.onsubmit = once(async () => {
  await session.post("/settings", readSettings(settings));
  toast(_("Saved."));
});

byId("leave").onclick = once(async () => {
  await request("DELETE", session.path(""));
  location.assign("/");
});
