// What every page does: open and close dialogs, and switch language and colours.

import { openSheet } from "./dialogs.js";

const YEAR = 365 * 24 * 60 * 60;

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const opens = target.closest("[data-opens]")?.getAttribute("data-opens");
  if (opens) openSheet(opens);
  else target.closest("[data-closes]")?.closest("dialog")?.close();
});

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !["language", "theme"].includes(target.name)) return;
  // biome-ignore lint/suspicious/noDocumentCookie: the cookie store needs HTTPS
  document.cookie = `${target.name}=${target.value}; path=/; max-age=${YEAR}; samesite=lax`;
  if (target.name === "language") location.reload();
  else document.documentElement.dataset.theme = target.value;
});
