// The fields of `parts.settings`, read and filled.

/** @import {Settings} from "./types.js" */

/** @param {HTMLFormElement} form @returns {Settings} */
export const readSettings = (form) => ({
  hints: form.hints.checked,
  turn_seconds: Number(form.turn_seconds.value) || null,
  stand_in_seconds: Number(form.stand_in_seconds.value) || null,
});

/** @param {HTMLFormElement} form @param {Settings} settings */
export function fillSettings(form, { hints, ...clocks }) {
  form.hints.checked = hints;
  for (const [name, seconds] of Object.entries(clocks)) {
    const [field, value] = [form[name], String(seconds ?? "")];
    field.value = value;
    // Another program may have chosen a time that is not on the list.
    if (field.value !== value) field.add(new Option(`${value} s`, value, false, true));
  }
}
