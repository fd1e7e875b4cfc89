// The review page: of a table's round, or of a record from a file.

/** @import {Summary} from "../types.js" */
/** @import {Mistake, Round} from "./types.js" */

import { get, Refusal } from "../api.js";
import { byId, make, setText } from "../dom.js";
import { sentence } from "../words.js";
import { tableOf } from "./company.js";
import { drawFindings, outcome } from "./findings.js";
import { Replay } from "./replay.js";
import { messages } from "./stream.js";

const id = location.pathname.split("/")[2];
const choice = byId("choice", HTMLFormElement);
const picker = byId("record", HTMLInputElement);
const progress = byId("progress", HTMLProgressElement);
const replay = new Replay();
let reading = new AbortController();

/** @param {"game" | "round"} name @param {number} count @param {number} chosen */
function offer(name, count, chosen) {
  const numbers = Array.from({ length: count }, (_none, index) => String(index + 1));
  choice[name].replaceChildren(...numbers.map((number) => make("option", {}, number)));
  choice[name].value = String(chosen);
  choice[name].closest("label").hidden = count < 2;
}

/** The table, with the game that `query` asks for filled in. @param {URLSearchParams} query */
async function visitTable(query) {
  /** @type {Summary} */
  const table = (await get(`/api/tables/${id}`)).table;
  const games = table.game - Number(!table.rounds_finished && table.game > 1);
  if (!query.has("game") && games) query.set("game", String(games));
  offer("game", games, Number(query.get("game")));
  byId("to-table", HTMLAnchorElement).href = `/t/${id}`;
  const download = byId("download", HTMLAnchorElement);
  download.href = `/api/tables/${id}/record?game=${query.get("game")}`;
  download.download = `skipbo-${id}-${query.get("game")}.json`;
  const seats = table.seats.map(({ kind, name, level, side }) => ({
    kind,
    name,
    level,
    side,
    resigned: false,
  }));
  return { ...table, seats };
}

/** @param {URLSearchParams} query */
async function review(query) {
  reading.abort();
  reading = new AbortController();
  const { signal } = reading;
  const { dataset } = document.body;
  dataset.scene = dataset.scene === "done" || dataset.scene === "working" ? "working" : "waiting";
  progress.removeAttribute("value");
  const known = id ? await visitTable(query) : undefined;
  const upload = { method: "POST", body: picker.files?.[0] };
  const path = id ? `/api/tables/${id}/review` : "/api/review";
  /** @type {{round: Round, table: Summary} | undefined} */
  let shown;
  for await (const message of messages(`${path}?${query}`, { signal, ...(id ? {} : upload) })) {
    if (signal.aborted) return;
    if (message.type === "round") {
      shown = { round: message, table: known ?? tableOf(message.deal.rules, message.names) };
      dataset.scene = "working";
      offer("round", message.rounds, message.round);
      setText(byId("outcome"), outcome(shown.table, message.result));
      replay.load(message, shown.table);
    } else if (message.type === "progress") {
      progress.value = message.done;
    } else if (shown) {
      const { yours } = shown.table;
      const rank = (/** @type {Mistake} */ { seat }) => Number(!yours.includes(seat));
      /** @type {Mistake[]} */ (message.mistakes).sort((one, other) => rank(one) - rank(other));
      drawFindings(message, shown.table, shown.round.result, (mistake) => replay.visit(mistake));
      replay.annotate(message);
      dataset.scene = "done";
    }
  }
}

/** @param {URLSearchParams} query */
async function start(query) {
  setText(byId("problem"), "");
  try {
    await review(query);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    document.body.dataset.scene = "asking";
    setText(byId("problem"), sentence(error.message));
    picker.value = "";
  }
}

choice.onchange = ({ target }) => {
  const query = new URLSearchParams(id ? { game: choice.game.value } : {});
  if (target === choice.round) query.set("round", choice.round.value);
  if (id) history.replaceState(null, "", `?${query}`);
  start(query);
};

picker.onchange = () => picker.files?.length && start(new URLSearchParams());

for (const element of document.querySelectorAll(id ? ".of-file" : ".of-table"))
  element.toggleAttribute("hidden", true);
if (id) start(new URLSearchParams(location.search));
else document.body.dataset.scene = "asking";
