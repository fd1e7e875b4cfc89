// Choosing a game. The last set-up is remembered, and so is the last that needed nobody invited.

/** @import {Rules, Settings} from "../types.js" */

import { post } from "../api.js";
import { once, openSheet } from "../dialogs.js";
import { byId, pageData, pointsIn } from "../dom.js";
import { recall, remember } from "../memory.js";
import { LEVELS } from "../names.js";
import { fillSettings, readSettings } from "../settings.js";

/** @typedef {{seats: string[], names: string[], rules: Rules, settings: Settings}} SetUp */

/** The full stock for each number of players. @type {Record<number, number>} */
const FULL_STOCK = pageData("stocks");
const form = byId("setup-form", HTMLFormElement);
const rows = [...byId("setup-seats").children].map((row, seat) => ({
  row: /** @type {HTMLElement} */ (row),
  kind: form[`kind${seat}`],
  name: form[`name${seat}`],
  stock: form[`stock${seat}`],
}));

/** @returns {SetUp} */
function read() {
  const players = Number(form.players.value);
  const taken = rows.slice(0, players);
  const size = Number(form.stock.value) || FULL_STOCK[players];
  return {
    seats: taken.map(({ kind }) => kind.value),
    names: taken.map(({ name }) => name.value),
    rules: {
      players,
      stock: taken.map(({ stock }) => (form.stock.value === "each" ? Number(stock.value) : size)),
      teams: form.teams.checked && !form.teams.disabled,
      target: form.match.value ? pointsIn(form) : null,
      discard_wilds: form.discard_wilds.checked,
      open_discards: form.open_discards.checked,
    },
    settings: readSettings(form),
  };
}

/** @param {SetUp} setUp */
function fill({ seats, names, rules, settings }) {
  form.players.value = rules.players;
  seats.forEach((kind, seat) => {
    rows[seat].kind.value = kind;
    rows[seat].name.value = seat ? names[seat] : recall("name", "");
    rows[seat].stock.value = rules.stock[seat];
  });
  const [size, ...others] = new Set(rules.stock);
  form.stock.value = "each";
  if (!others.length) form.stock.value = size === FULL_STOCK[rules.players] ? "full" : size;
  form.match.value = rules.target ? "yes" : "";
  form.points.value = rules.target ?? form.points.defaultValue;
  for (const name of /** @type {const} */ (["teams", "discard_wilds", "open_discards"])) {
    form[name].checked = rules[name];
  }
  fillSettings(form, settings);
  tidy();
}

/** @param {HTMLInputElement} field @param {boolean} wanted */
function offer(field, wanted) {
  field.disabled = !wanted;
  (field.closest("label") ?? field).hidden = !wanted;
}

/** Show only the fields that matter to the choices made so far. */
function tidy() {
  const players = Number(form.players.value);
  for (const size of form.stock) {
    offer(size, Number(size.value) !== FULL_STOCK[players]);
    if (size.disabled && size.checked) form.stock.value = "full";
  }
  byId("full-stock").textContent = String(FULL_STOCK[players]);
  offer(form.teams, players === 4 || players === 6);
  offer(form.points, Boolean(form.match.value));
  const { seats, rules } = read();
  rows.forEach(({ row, kind, name, stock }, seat) => {
    row.hidden = seat >= players;
    row.style.setProperty("--seat", String(rules.teams ? seat % (players / 2) : seat));
    offer(name, !seat || kind.value === "local");
    offer(stock, form.stock.value === "each" && !row.hidden);
    if (stock.disabled) stock.value = rules.stock[seat] ?? rules.stock[0];
  });
  byId("setup-start").dataset.inviting = String(isInviting(seats));
  byId("setup-problem").textContent = "";
}

/** @param {string[]} seats */
const isInviting = (seats) => seats.slice(1).includes("human");

/** @param {SetUp} setUp */
export async function start(setUp) {
  document.body.ariaBusy = "true";
  try {
    const name = recall("name", "");
    const { id } = await post("/api/tables", { ...setUp, name, names: setUp.names.with(0, name) });
    remember("setup", setUp);
    if (!isInviting(setUp.seats)) remember("quick", setUp);
    location.assign(`/t/${id}`);
  } catch (error) {
    document.body.ariaBusy = null;
    throw error;
  }
}

form.reset();
const USUAL = read();

/** What Play starts. @returns {SetUp} */
export const quickSetUp = () => recall("quick", USUAL);

/** Put every bot at one level. @param {string} level */
export function chooseLevel(level) {
  for (const key of ["quick", "setup"]) {
    const setUp = recall(key, USUAL);
    remember(key, { ...setUp, seats: setUp.seats.map((kind) => (kind in LEVELS ? level : kind)) });
  }
}

/** @param {boolean} withFriends */
export function openSetUp(withFriends) {
  const last = recall("setup", USUAL);
  const needsFriend = withFriends && !isInviting(last.seats);
  const settings = needsFriend ? { ...last.settings, hints: false } : last.settings;
  fill({ ...last, settings, seats: needsFriend ? last.seats.with(1, "human") : last.seats });
  openSheet("setup");
}

form.onchange = () => {
  // Among friends, hints are off unless they are asked for.
  const inviting = isInviting(read().seats);
  if (String(inviting) !== byId("setup-start").dataset.inviting) form.hints.checked = !inviting;
  tidy();
};
// A field in the closed part of the form could not show what is wrong with it.
form.addEventListener(
  "invalid",
  ({ target }) => {
    if (target instanceof Element) target.closest("details")?.setAttribute("open", "");
  },
  true,
);
form.onsubmit = once(
  () => {
    remember("name", rows[0].name.value);
    return start(read());
  },
  (reason) => {
    byId("setup-problem").textContent = reason;
  },
);
