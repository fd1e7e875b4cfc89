/** @import {Card, Person} from "../types.js" */

import { drawing, icon, make } from "../dom.js";
import { _ } from "../words.js";

/** @param {Card} card @param {number} [number] what it stands for on a building pile */
export function cardFace(card, number) {
  const face = make("span", { class: "card", "data-card": String(card ?? "back") });
  if (number) face.dataset.number = String(number);
  if (card !== null) face.append(drawing(`n${number ?? card}`));
  return face;
}

/** @param {Card} card @param {number} [number] */
export function cardName(card, number) {
  if (card === null) return _("face down");
  if (card) return String(card);
  return number ? _("wild as {number}", { number }) : _("wild");
}

/** A card in a sentence or a list. @param {Card} card @param {number} [number] */
export const cardChip = (card, number) =>
  make(
    "span",
    { class: "chip", role: "img", "aria-label": cardName(card, number) },
    cardFace(card, number),
  );

/** @param {Person} person @param {number} seat */
export function avatar({ name, bot }, seat) {
  const disc = make("span", { class: "avatar", "aria-hidden": "true" });
  disc.style.setProperty("--seat", String(seat));
  if (bot) disc.append(icon("bot"));
  else disc.dataset.initial = [...name][0]?.toUpperCase() ?? "";
  return disc;
}
