// The buttons below the cards, the cover over a shared device's hand, and the menu.

import { isShortcut } from "../board/keys.js";
import { closeSheets, confirmed, once } from "../dialogs.js";
import { byId, setAttribute, setText } from "../dom.js";
import { recall, remember } from "../memory.js";
import { nameOf } from "../names.js";
import { _ } from "../words.js";
import { HOLD_MS } from "./outbox.js";
import { session } from "./session.js";

const { board, outbox } = session;
const [undo, onward, cover, resign] = ["undo", "onward", "cover", "resign"].map((id) => byId(id));
const hint = byId("hint");
const menu = byId("preferences", HTMLFormElement);

/** What the last button does now. @returns {[string, () => void] | undefined} */
function nextStep() {
  const status = session.state?.table.status;
  if (outbox.held) return [_("Done"), () => outbox.release()];
  if (session.legal.includes("pass")) return [_("Pass"), () => session.play("pass")];
  if (session.showing) return [_("Skip"), () => session.skip()];
  if (status !== "playing") return [_("Score"), () => byId("open-score").click()];
}

session.watch(({ table }) => {
  const step = nextStep();
  // These keep their places and the focus, so they are never hidden or truly disabled.
  setAttribute(undo, "aria-disabled", !session.canUndo);
  setAttribute(onward, "aria-disabled", !step);
  setText(onward, step?.[0] ?? _("Skip"));
  onward.classList.toggle("primary", Boolean(step) && !session.showing && !outbox.held);
  undo.classList.toggle("holding", Boolean(outbox.held));
  board.root.classList.toggle("sending", outbox.moves.length > 0);
  undo.hidden = !table.yours.length;
  hint.hidden = undo.hidden || !table.settings.hints;
  setAttribute(hint, "aria-disabled", !session.legal.length);

  const { covered } = session;
  const wasHidden = cover.hidden;
  cover.hidden = covered === null;
  if (covered !== null) {
    setText(byId("cover-text"), _("Show {name}'s cards", { name: nameOf(table, covered) }));
    if (wasHidden) cover.focus();
  }

  const seat = board.position?.seat ?? null;
  resign.hidden = seat === null || table.status === "over" || table.seats[seat].resigned;
});

undo.style.setProperty("--hold", `${HOLD_MS}ms`);
undo.onclick = once(() => session.undo());
hint.onclick = once(async () => (await import("./hint.js")).showHint());
onward.onclick = once(() => nextStep()?.[1]());
cover.onclick = once(() => session.look(session.covered));
resign.onclick = once(async () => {
  if (!(await confirmed(_("You give up this game, and cannot return to it."), _("Resign")))) return;
  closeSheets();
  await session.post("/resign");
});

// Whoever puts the phone away has finished their turn.
document.addEventListener("visibilitychange", () => outbox.release());

/** @type {Record<string, string>} */
const KEYS = {
  u: "undo",
  i: "hint",
  n: "onward",
  r: "open-recap",
  c: "open-chat",
  m: "open-menu",
  "?": "open-keys",
};

addEventListener("keydown", (event) => {
  const id = KEYS[event.key.toLowerCase()];
  if (!id || event.repeat || !isShortcut(event) || !board.position || byId(id).hidden) return;
  event.preventDefault();
  byId(id).click();
});

menu.pace.value = recall("pace", "normal");
menu.sound.checked = recall("sound", true);
menu.onchange = () => {
  remember("pace", menu.pace.value);
  remember("sound", menu.sound.checked);
};
