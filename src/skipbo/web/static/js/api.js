// Requests to the server. A repeat carries the same id, so it is safe to try again.

import { sleep } from "./dom.js";
import { _ } from "./words.js";

const SERVER_AWAY = [502, 503, 504];
const ANSWER_MS = 30_000;

export class Refusal extends Error {
  name = "Refusal";

  /** @param {{code: string, message: string}} reason */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

// `randomUUID` needs HTTPS, which a home network lacks.
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * @param {string} method @param {string} path @param {object} [body]
 * @param {number} [tries] before giving up on a server that does not answer
 * @returns {Promise<any>}
 */
export async function request(method, path, body, tries = 5) {
  const text = body && JSON.stringify({ request_id: newId(), ...body });
  const headers = { "Content-Type": "application/json" };
  for (let tried = 0; tried < tries; tried++) {
    if (tried) await sleep(Math.min(tried * 400, 2000));
    let response, answer;
    try {
      const signal = AbortSignal.timeout(ANSWER_MS);
      response = await fetch(path, { method, headers, body: text, signal });
      answer = response.status === 204 ? null : await response.json();
    } catch {
      continue;
    }
    if (response.ok) return answer;
    if (!SERVER_AWAY.includes(response.status)) throw new Refusal(answer);
  }
  throw new Refusal({ code: "offline", message: _("The server does not answer. Try again.") });
}

/** @param {string} path */
export const get = (path) => request("GET", path);

/** @param {string} path @param {object} [body] @param {number} [tries] */
export const post = (path, body = {}, tries) => request("POST", path, body, tries);
