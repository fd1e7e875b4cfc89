// Players who sit at no table, in the shape that names.js and story.js take.

/** @import {Rules, Summary} from "../types.js" */

import { sideCount } from "../board/position.js";

/** @param {Rules} rules @param {(string | null)[]} names @param {number[]} [yours] */
export function tableOf(rules, names, yours = []) {
  const seats = names.map((name, seat) => ({
    kind: "person",
    name,
    side: seat % sideCount(rules),
  }));
  return /** @type {Summary} */ ({ rules, seats, yours });
}
