// The page that starts a sheet, and lists this device's.

/** @import {Pad} from "./sheet.js" */

import { get, post, request } from "../api.js";
import { actionButton, confirmed, once, toast } from "../dialogs.js";
import { byId, icon, make, pointsIn, setText } from "../dom.js";
import { recall, remember } from "../memory.js";
import { _, listed, ngettext } from "../words.js";
import { fillHeading, readHeading, showSides } from "./heading.js";
import { dateOf, verdict } from "./sheet.js";

const PAGE = 10;
const form = byId("new-sheet", HTMLFormElement);
const list = byId("sheet-list");

const sideCount = () => (form.teams.checked ? form.teamCount : form.playerCount);

function arrange() {
  byId("count-players").hidden = form.teams.checked;
  byId("count-teams").hidden = !form.teams.checked;
  showSides(form, Number(sideCount().value), form.teams.checked);
}

/** @param {Pad} pad */
function row(pad) {
  const names = listed(pad.names);
  const rounds = ngettext("{count} round", "{count} rounds", pad.rounds.length);
  const link = make(
    "a",
    { class: "grow", href: `/pads/${pad.id}` },
    make("b", {}, names),
    make("span", { class: "badge" }, pad.winner === null ? rounds : verdict(pad)),
    make("span", { class: "soft" }, `${pad.totals.join(" : ")} · ${dateOf(pad)}`),
  );
  const bin = actionButton("", () => remove(pad, item), "plain");
  bin.ariaLabel = _("Delete: {game}", { game: names });
  bin.append(icon("bin"));
  const item = make("li", {}, link, bin);
  return item;
}

/** @param {Pad} pad @param {HTMLElement} item */
async function remove(pad, item) {
  if (!(await confirmed(_("The sheet is deleted for good."), _("Delete")))) return;
  await request("DELETE", `/api/pads/${pad.id}`);
  item.remove();
  await load(list.children.length);
}

/** @param {number} offset how many of those on show to keep */
async function load(offset) {
  const { pads } = await get(`/api/pads?limit=${PAGE + 1}&offset=${offset}`);
  list.replaceChildren(...[...list.children].slice(0, offset), ...pads.slice(0, PAGE).map(row));
  byId("sheets").hidden = !list.children.length;
  byId("more-sheets").hidden = pads.length <= PAGE;
}

form.onchange = arrange;
form.onsubmit = once(
  async () => {
    const heading = { ...readHeading(form), teams: form.teams.checked };
    const { id } = await post("/api/pads", heading);
    remember("pad", heading);
    location.assign(`/pads/${id}`);
  },
  (reason) => setText(byId("new-problem"), reason),
);
byId("more-sheets").onclick = once(() => load(list.children.length));

const last = recall("pad", { names: ["", ""], teams: false, target: pointsIn(form) });
form.teams.checked = last.teams;
sideCount().value = last.names.length;
fillHeading(form, last);
arrange();
addEventListener("pageshow", () => load(0).catch(({ message }) => toast(message)));
