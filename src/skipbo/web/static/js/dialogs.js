// Asking and telling, on any page.

import { byId, make } from "./dom.js";
import { sentence } from "./words.js";

/** Open a dialog in place of any other. @param {string} id */
export function openSheet(id) {
  const sheet = byId(id, HTMLDialogElement);
  if (sheet.open) return;
  closeSheets();
  sheet.showModal();
  sheet.dispatchEvent(new Event("opened")); // Safari before 26 has no `toggle` for dialogs
}

export function closeSheets() {
  for (const sheet of document.querySelectorAll("dialog")) sheet.close();
}

/** Ask before something that cannot be undone. @param {string} text @param {string} yes
 * @returns {Promise<boolean>} */
export function confirmed(text, yes) {
  const sheet = byId("confirm", HTMLDialogElement);
  byId("confirm-text").textContent = text;
  byId("confirm-yes").textContent = yes;
  sheet.returnValue = "";
  sheet.showModal();
  return new Promise((answer) => {
    sheet.onclose = () => answer(sheet.returnValue === "yes");
  });
}

const note = byId("toast");
let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  // Outside an open dialog it would be inert, and so unheard.
  (document.querySelector("dialog[open]") ?? document.body).append(note);
  note.showPopover();
  note.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => note.hidePopover(), 5000);
}

/**
 * A handler that runs `action` once however fast it is tapped, and shows why if it is refused.
 * @param {(event: Event) => unknown} action
 * @param {(reason: string) => void} [tell]
 * @returns {(event: Event) => Promise<void>}
 */
export function once(action, tell = toast) {
  let busy = false;
  return async (event) => {
    event.preventDefault();
    if (busy || (event instanceof MouseEvent && event.detail > 1)) return;
    busy = true;
    try {
      await action(event);
    } catch (error) {
      if (!(error instanceof Error) || error.name !== "Refusal") throw error;
      tell(sentence(error.message));
    } finally {
      busy = false;
    }
  };
}

/** @param {string} label @param {() => unknown} action @param {string} [look] */
export function actionButton(label, action, look = "small") {
  const button = make("button", { type: "button", class: `button ${look}` }, label);
  button.onclick = once(action);
  return button;
}
