// Finds the arrangement that gives the largest cards with everything on the screen.
// Sizes are in card widths unless they say pixels, and follow board.css.

const CARD = 1.4; // a card's height
const STRIP = 0.4; // what shows of a covered discard
const MAT = CARD + 0.24; // a seat's height before its piles are fanned
const ROW = 5.84; // the width of five cards with their gaps
const MIDDLE = CARD + 0.3;
const HAND = CARD + 0.3;
const OWN_FAN = 3;
const NOTICE = 0.7;
const NOTICE_PX = 44;
const BAR_PX = 48;
const [SMALLEST_PX, AMPLE_PX, LARGEST_PX] = [40, 64, 176];

/**
 * @typedef {object} Rivals
 * @property {"mats" | "rows"} style
 * @property {number} size a card's width
 * @property {number} fan how many covered cards show
 * @property {number} plate the name plate's height
 * @property {number} width of one seat
 * @property {number} between
 * @property {number} height of them all
 * @property {number} worth
 */

/** The best way to seat `count` players in a box. @param {number} count @param {number} width
 * @param {number} height @param {number} own the size of the player's own cards */
function seatRivals(count, width, height, own) {
  /** @type {Rivals[]} */
  const ways = [];
  for (let columns = 1; columns <= count; columns++) {
    const lines = Math.ceil(count / columns);
    /** @param {number} between */
    const cell = (between) => [
      Math.floor((width - between * (columns - 1)) / columns),
      (height - between * (lines - 1)) / lines,
    ];

    let between = Math.round(own * 0.1);
    let [across, down] = cell(between);
    const plate = Math.max(24, Math.min(own * 0.3, across / 9));
    let size = Math.floor(Math.min(across / ROW, (down - plate) / (MAT + 2 * STRIP), own * 0.8));
    if (size >= 31) {
      const fan = Math.min(4, Math.floor(((down - plate) / size - MAT) / STRIP + 1e-6));
      const tall = lines * (plate + size * (MAT + fan * STRIP) + between) - between;
      const wide = Math.min(across, size * 6.6);
      const worth = size * (1 + fan * 0.02);
      ways.push({ style: "mats", size, fan, plate, width: wide, between, height: tall, worth });
    }

    between = 3;
    [across, down] = cell(between);
    size = Math.floor(Math.min((down - 6) / 1.12, (across - 165) / 5, own * 0.8, 42));
    if (size >= 28) {
      const tall = lines * (size * 1.12 + 6 + between) - between;
      const wide = Math.min(across, size * 12);
      const worth = size * 0.85;
      ways.push({ style: "rows", size, fan: 0, plate, width: wide, between, height: tall, worth });
    }
  }
  return ways.toSorted((one, other) => other.worth - one.worth).at(0);
}

/** @typedef {{shape: string, own: number, fan: number, rivals: Rivals, edge: number,
 *   height: number}} Layout */

/** @param {number} width @param {number} height @param {number} count of other players
 * @returns {Layout} */
export function arrange(width, height, count) {
  const edge = Math.round(Math.max(6, Math.min(width, height) * 0.02 - 2));
  const [across, down] = [Math.max(width, 300) - 2 * edge, height - 2 * edge];
  const isLow = height < 520;
  let [best, bestWorth] = [/** @type {Layout | null} */ (null), 0];

  for (let own = SMALLEST_PX; own <= LARGEST_PX; own++) {
    const mat = own * (MAT + OWN_FAN * STRIP);
    const stacked = mat + own * (MIDDLE + HAND);
    const bars = Math.max(NOTICE_PX, own * NOTICE) + BAR_PX;
    // Each shape: whether the player's own part fits, the box left for the others, and a liking.
    /** @type {[string, boolean, number, number, number][]} */
    const shapes = [
      ["tall", own * ROW <= across, across, down - stacked - bars, 1],
      [
        "wide",
        !isLow && width > height && own * 12.3 <= across,
        across,
        down - mat - own * (MIDDLE + 0.2),
        1.1,
      ],
      ["side", isLow && stacked <= down, across - own * ROW - 22, down - bars, 1],
    ];
    for (const [shape, fits, boxWidth, boxHeight, liking] of shapes) {
      const rivals = fits && boxWidth >= 280 && seatRivals(count, boxWidth, boxHeight, own);
      // The player's own cards come first until they are easy to hit, and then count as any do.
      const worth = rivals ? own * Math.min(own, AMPLE_PX) ** 0.6 * rivals.worth * liking : 0;
      if (!rivals || worth <= bestWorth) continue;
      const spare = shape === "side" ? down - stacked : boxHeight - rivals.height;
      const fan = Math.min(6, OWN_FAN + Math.floor((spare * 0.7) / (own * STRIP)));
      [best, bestWorth] = [{ shape, own, fan, rivals, edge, height }, worth];
    }
  }
  // A window too small for any of them, or one zoomed far in, scrolls.
  return best ?? arrange(width, height + 40, count);
}

/** @param {HTMLElement} board @param {Layout} layout */
export function applyLayout(board, { shape, own, fan, rivals, edge, height }) {
  board.dataset.shape = shape;
  board.dataset.rivals = rivals.style;
  const { size: theirs, plate, between, width } = rivals;
  const lengths = { own, theirs, plate, between, edge, height, "seat-width": width };
  for (const [name, pixels] of Object.entries(lengths)) {
    board.style.setProperty(`--${name}`, `${pixels}px`);
  }
  board.style.setProperty("--own-fan", String(fan));
  board.style.setProperty("--fan", String(rivals.fan));
}
