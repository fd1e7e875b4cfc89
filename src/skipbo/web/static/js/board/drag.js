// Dragging a card with a mouse, finger or pen. Taps are left to arrive as clicks.

/** @import {Input} from "./input.js" */
/** @import {Pile} from "./pile.js" */

import { fly } from "./motion.js";

const SLACK_PX = 8;

/** @param {Input} input */
export function watchDrags(input) {
  const { root } = input.board;
  /** @type {{pile: Pile, card: HTMLElement, start: PointerEvent, moved: boolean} | undefined} */
  let drag;
  let dropped = false;

  /** The pile under the pointer, or else under the middle of the card. @param {PointerEvent} at */
  function pileUnder(at) {
    const box = drag?.card.getBoundingClientRect() ?? new DOMRect();
    const [pointed, covered] = [
      document.elementFromPoint(at.clientX, at.clientY),
      document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2),
    ].map((element) => input.pileAt(element));
    const pile = pointed ?? covered;
    return pile === drag?.pile || pile?.kind === "in-hand" ? undefined : pile;
  }

  /** @param {Pile | undefined} under */
  function hover(under) {
    for (const pile of input.board.piles) pile.element.classList.toggle("over", pile === under);
  }

  root.addEventListener("pointerdown", (start) => {
    dropped = false;
    const pile = input.pileAt(start.target);
    if (start.isPrimary && !start.button && pile?.top && input.isSource(pile)) {
      drag = { pile, card: pile.top, start, moved: false };
    }
  });

  addEventListener("pointermove", (event) => {
    if (event.pointerId !== drag?.start.pointerId) return;
    const [x, y] = [event.clientX - drag.start.clientX, event.clientY - drag.start.clientY];
    if (!drag.moved) {
      if (Math.hypot(x, y) < SLACK_PX) return;
      drag.moved = true;
      drag.card.classList.add("dragged");
      input.pick(drag.pile);
    }
    drag.card.style.translate = `${x}px ${y}px`;
    hover(pileUnder(event));
  });

  /** @param {PointerEvent} event */
  function letGo(event) {
    if (event.pointerId !== drag?.start.pointerId) return;
    const { card, moved, pile } = drag;
    const target = moved && event.type === "pointerup" ? pileUnder(event) : undefined;
    drag = undefined;
    if (!moved) return;
    dropped = true;
    hover(undefined);
    if (target) input.drop(target);
    // A tap that only slipped a little leaves the card picked.
    else if (input.pileAt(document.elementFromPoint(event.clientX, event.clientY)) !== pile) {
      input.pick(undefined);
    }
    const from = card.getBoundingClientRect();
    card.style.translate = "";
    // Measured while it is still "dragged", and so has no transition of its own.
    if (card.isConnected) fly(card, from, 260);
    card.classList.remove("dragged");
  }
  // Chrome takes a quick drag for a fling otherwise, and swallows the next tap to stop it.
  root.addEventListener("touchmove", (event) => drag?.moved && event.preventDefault(), {
    passive: false,
  });
  addEventListener("pointerup", letGo);
  addEventListener("pointercancel", letGo);

  root.addEventListener(
    "click",
    (event) => {
      if (dropped && event.detail) event.stopImmediatePropagation();
      dropped = false;
    },
    { capture: true },
  );
}
