// The front page.

import { get } from "../api.js";
import { once, toast } from "../dialogs.js";
import { byId } from "../dom.js";
import { recall } from "../memory.js";
import { LEVELS } from "../names.js";
import { summarise } from "../summary.js";
import { loadGames } from "./games.js";
import { chooseLevel, openSetUp, quickSetUp, start } from "./setup.js";

const [levels, code] = ["levels", "enter-code"].map((id) => byId(id, HTMLFormElement));

function draw() {
  byId("offer").hidden = recall("taught", false) || recall("seen", []).length > 0;
  const { seats, rules } = quickSetUp();
  const bots = new Set(seats.filter((kind) => kind in LEVELS));
  levels.hidden = !bots.size;
  for (const choice of levels.level) choice.checked = bots.size === 1 && bots.has(choice.value);
  byId("play-rules").textContent = summarise(rules);
}

levels.onchange = () => chooseLevel(levels.level.value);

byId("play").onclick = once(() => document.body.ariaBusy || start(quickSetUp()));
byId("with-friends").onclick = () => openSetUp(true);
byId("set-up").onclick = () => openSetUp(false);

code.onsubmit = once(
  async () => {
    const typed = code.code.value;
    const link = typed.match(/\/t\/\S+/);
    if (link) return location.assign(link[0]);
    const { id } = await get(`/api/codes/${encodeURIComponent(typed.replace(/[./]/g, " "))}`);
    location.assign(`/t/${id}`);
  },
  (reason) => {
    byId("code-problem").textContent = reason;
  },
);

// Also on coming back from a table, when the browser shows the page that it kept.
addEventListener("pageshow", () => {
  document.body.ariaBusy = null;
  draw();
  loadGames().catch(({ message }) => toast(message));
});
