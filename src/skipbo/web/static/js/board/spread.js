/** @import {Card} from "../types.js" */

import { icon, make } from "../dom.js";
import { _ } from "../words.js";
import { cardChip } from "./card.js";

/** A dialog with every card of a player's discard piles. @param {string} name @param {Card[][]} piles */
export function showSpread(name, piles) {
  const title = _("Discard piles: {name}", { name });
  const close = { class: "button plain", "data-closes": "", "aria-label": _("Close") };
  const sheet = make(
    "dialog",
    { class: "sheet", closedby: "any", "aria-label": title },
    make(
      "div",
      { class: "sheet-head" },
      make("h2", {}, title),
      make("button", close, icon("close")),
    ),
    ...piles.map((cards, index) => {
      const pile = { pile: index + 1 };
      const heading = cards.length
        ? _("Pile {pile}, top card first", pile)
        : _("Pile {pile} is empty", pile);
      const items = cards.toReversed().map((card) => make("li", {}, cardChip(card)));
      return make(
        "div",
        {},
        make("h3", { class: "soft" }, heading),
        make("ol", { class: "spread" }, ...items),
      );
    }),
  );
  sheet.onclose = () => sheet.remove();
  document.body.appendChild(sheet).showModal();
}
