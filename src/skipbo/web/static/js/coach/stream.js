// Reading a review as it arrives, one JSON object a line.

import { Refusal } from "../api.js";
import { _ } from "../words.js";

/** @param {string} path @param {RequestInit} options @returns {AsyncGenerator<any>} */
export async function* messages(path, options) {
  let last;
  try {
    const response = await fetch(path, options);
    if (!response.ok) throw new Refusal(await response.json());
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = ""; reader; ) {
      const { done, value } = await reader.read();
      if (done) break;
      const lines = (rest + value).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) {
        last = JSON.parse(line);
        yield last;
      }
    }
  } catch (error) {
    if (error instanceof Refusal) throw error;
  }
  if (last?.type !== "review" && !options.signal?.aborted) {
    throw new Refusal({ code: "offline", message: _("The server does not answer. Try again.") });
  }
}
