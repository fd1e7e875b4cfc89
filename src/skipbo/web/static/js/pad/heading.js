// The fields for a sheet's names and target.

import { pointsIn } from "../dom.js";
import { _ } from "../words.js";

/** @typedef {{names: string[], teams: boolean, target: number}} Heading */

/** @param {HTMLFormElement} form @returns {HTMLInputElement[]} */
const nameFields = (form) => [...form.side];

/** Show a field for each side. @param {HTMLFormElement} form
 * @param {number} sides @param {boolean} teams */
export function showSides(form, sides, teams) {
  const fields = nameFields(form);
  form.querySelectorAll("li").forEach((row, side) => {
    const about = { number: side + 1 };
    fields[side].placeholder = teams ? _("Team {number}", about) : _("Player {number}", about);
    row.hidden = fields[side].disabled = side >= sides;
    row.style.setProperty("--seat", String(side));
  });
}

/** @param {HTMLFormElement} form @param {Heading} heading */
export function fillHeading(form, { names, teams, target }) {
  showSides(form, names.length, teams);
  nameFields(form).forEach((field, side) => {
    field.value = names[side] === field.placeholder ? "" : (names[side] ?? "");
  });
  form.points.value = target;
}

/** @param {HTMLFormElement} form */
export const readHeading = (form) => ({
  names: nameFields(form)
    .filter((field) => !field.disabled)
    .map((field) => field.value.trim() || field.placeholder),
  target: pointsIn(form),
});
