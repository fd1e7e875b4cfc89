// The table page. Each part draws itself from the session.

import { Refusal } from "../api.js";
import { closeSheets, toast } from "../dialogs.js";
import { byId } from "../dom.js";
import { sentence } from "../words.js";
import { session } from "./session.js";
import "./chat.js";
import "./controls.js";
import "./notice.js";
import "./people.js";
import "./recap.js";
import "./score.js";

session.addEventListener("change", () => {
  const { state, connection } = session;
  const scene =
    connection === "gone" ? "gone" : !state ? "loading" : state.view ? "stage" : "lobby";
  if (scene === "gone") closeSheets();
  for (const id of ["gone", "loading", "lobby"]) byId(id).hidden = id !== scene;
  // The stage keeps its size while it is out of sight, so that the board can be laid out on it.
  document.body.dataset.scene = scene;
});

/** Take the seat that a private link names, and then sit down at the table. */
async function arrive() {
  const secret = location.hash.match(/seat=(\w+)/)?.[1];
  if (secret) {
    history.replaceState(null, "", location.pathname);
    try {
      await session.post("/claim", { secret });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      toast(sentence(error.message));
    }
  }
  session.socket.open();
}

addEventListener("hashchange", arrive);
arrive();
