// How cards move. Each is already in its new place, so cutting a motion short loses nothing.

const EASE = "cubic-bezier(.25, .8, .25, 1)";
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** The transform that would put `element` over `box`. @param {Element} element @param {DOMRect} box */
function over(element, box) {
  const here = element.getBoundingClientRect();
  const x = box.x + box.width / 2 - here.x - here.width / 2;
  const y = box.y + box.height / 2 - here.y - here.height / 2;
  return `translate(${x}px, ${y}px) scale(${Math.min(box.width / here.width, box.height / here.height)})`;
}

/** Bring a card from where it was. @param {Element | undefined} card @param {DOMRect} from
 * @param {number} duration @param {number} [delay] */
export function fly(card, from, duration, delay = 0) {
  if (!card || !duration || calm.matches) return;
  card.classList.add("flying");
  const frames = [
    { transform: over(card, from), opacity: delay ? 0 : 1 },
    { opacity: 1, offset: 0.1 },
  ];
  const flight = card.animate(frames, { duration, delay, easing: EASE, fill: "backwards" });
  flight.onfinish = () => card.classList.remove("flying");
}

/** Send cards off the table once the last has landed. @param {HTMLElement[]} cards
 * @param {DOMRect} to @param {number} duration */
export function sweep(cards, to, duration) {
  cards.forEach(async (card, index) => {
    if (duration && !calm.matches) {
      await Promise.allSettled(cards.flatMap((c) => c.getAnimations()).map((a) => a.finished));
      card.classList.add("flying");
      const timing = { duration: duration * 1.4, delay: 120 + index * 50, easing: EASE };
      const frames = [
        { opacity: 1, offset: 0.8 },
        { transform: over(card, to), opacity: 0 },
      ];
      await Promise.allSettled([card.animate(frames, timing).finished]);
    }
    card.remove();
  });
}

/** @param {Element | undefined} card @param {number} duration */
export function turnUp(card, duration) {
  if (calm.matches) return;
  card?.animate(
    { transform: ["perspective(30em) rotateY(90deg)", "none"] },
    { duration, easing: EASE },
  );
}

/** @param {Element | undefined} card */
export function shake(card) {
  if (calm.matches) return;
  card?.animate({ transform: [0, -4, 4, -3, 0].map((turn) => `rotate(${turn}deg)`) }, 300);
}
