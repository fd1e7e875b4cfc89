// The round on the board with every hand open: stepping, scrubbing, and lines that were better.

/** @import {Position, Summary} from "../types.js" */
/** @import {Mistake, Review, Round} from "./types.js" */

import { Board } from "../board/board.js";
import { isShortcut } from "../board/keys.js";
import { after } from "../board/position.js";
import { byId, setAttribute, setText } from "../dom.js";
import { peopleAt } from "../names.js";
import { describe } from "../table/story.js";
import { _ } from "../words.js";
import { Chart } from "./chart.js";
import { spell } from "./spelling.js";

const BEAT_MS = 650;

export class Replay {
  #board = new Board(byId("board"));
  #chart = new Chart();
  #slider = byId("slider", HTMLInputElement);
  /** After each number of moves. @type {Position[]} */
  #positions = [];
  /** How many moves come before each turn, and then all of them. @type {number[]} */
  #turns = [];
  /** @type {Round["moves"]} */
  #moves = [];
  /** @type {Mistake[]} */
  #mistakes = [];
  #table = /** @type {Summary} */ ({});
  #at = 0;
  #near = 0;
  /** Whether the better line has been played on the board since the last step. */
  #tried = false;
  /** Whatever is being played through. It stops when this is no longer it. @type {object | null} */
  #running = null;

  constructor() {
    /** @type {Record<string, () => unknown>} */
    const buttons = {
      "turn-back": () => this.go(this.#turns.findLast((at) => at < this.#at) ?? 0),
      back: () => this.go(this.#at - 1),
      run: () => (this.#running ? this.go(this.#at) : this.#run()),
      forward: () => this.#forward(),
      "turn-forward": () => this.go(this.#turns.find((at) => at > this.#at) ?? this.#at),
      better: () => (this.#mistake && !this.#tried ? this.#playBetter() : this.#nextMistake()),
    };
    for (const [id, action] of Object.entries(buttons)) byId(id).onclick = action;
    this.#slider.oninput = () => this.go(this.#slider.valueAsNumber);
    // Before the board's own keys, which keep the arrows while a pile has the focus.
    addEventListener("keydown", (event) => this.#pressed(event), { capture: true });
  }

  /** @param {Round} round @param {Summary} table */
  load({ deal, moves, result }, table) {
    [this.#moves, this.#table, this.#mistakes] = [moves, table, []];
    this.#near = table.yours[0] ?? 0;
    this.#positions = [deal];
    moves.forEach((events, at) => {
      const reached = events.reduce(after, this.#positions[at]);
      const current_seat = moves[at + 1]?.[0].seat ?? reached.current_seat;
      this.#positions.push({ ...reached, current_seat, result: moves[at + 1] ? null : result });
    });
    const starts = [...moves.keys()].filter((at) => moves[at][0].seat !== moves[at - 1]?.[0].seat);
    this.#turns = [...starts, moves.length];
    this.#slider.max = String(moves.length);
    this.#chart.clear();
    this.go(0);
  }

  /** @param {Review} review */
  annotate(review) {
    this.#mistakes = review.mistakes;
    const lowest = this.#table.seats[this.#near].side;
    this.#chart.draw(review, this.#table, this.#moves.length, lowest);
    this.#tell();
  }

  /** Stop, and show the position after so many moves. @param {number} at */
  go(at) {
    this.#stop();
    this.#at = Math.max(0, Math.min(at, this.#moves.length));
    this.#show();
  }

  /** Go to a mistake, and see it from the seat that made it. @param {Mistake} mistake */
  visit({ at, seat }) {
    this.#near = seat;
    this.go(at);
    byId("better").focus({ preventScroll: true });
    byId("replay").scrollIntoView();
  }

  /** The mistake that is about to be made, if its seat is the one at the bottom. */
  get #mistake() {
    return this.#mistakes.find(({ at, seat }) => at === this.#at && seat === this.#near);
  }

  #show() {
    const people = peopleAt(this.#table).map((person) => ({ ...person, away: false }));
    this.#board.show({ ...this.#positions[this.#at], near: this.#near }, people);
    this.#tell();
  }

  #tell() {
    const [at, mistake] = [this.#at, this.#mistake];
    const turn = this.#turns.slice(0, -1).findLastIndex((start) => start <= at) + 1;
    const where = _("Turn {turn}, move {move} of {moves}", {
      turn: Math.max(turn, 1),
      move: at,
      moves: this.#moves.length,
    });
    const events = this.#moves[at - 1]?.filter(({ type }) => type !== "draw") ?? [];
    const story = events.map((event) => describe(this.#table, event)).join(" ") || _("The deal.");
    setText(byId("where"), mistake ? _("Better:") : where);
    setText(byId("story"), mistake?.better.reason ?? story);
    setText(byId("spelled"), mistake ? spell(mistake.better) : "");
    this.#board.root.classList.toggle("at-mistake", Boolean(mistake));
    this.#tried = false;
    setText(byId("better"), mistake ? _("Try it") : _("Mistakes"));
    setAttribute(byId("better"), "aria-disabled", !this.#mistakes.length);
    this.#board.suggest(mistake?.better.moves ?? []);
    this.#slider.valueAsNumber = at;
    this.#slider.ariaValueText = where;
    this.#chart.point(at);
  }

  #forward() {
    this.go(this.#at);
    this.#step();
  }

  #step() {
    if (this.#at === this.#moves.length) return;
    for (const event of this.#moves[this.#at++]) this.#board.step(event);
    this.#show();
  }

  #stop() {
    this.#running = null;
    byId("run").ariaPressed = "false";
    this.#board.skip();
  }

  /** Play on as it went, up to the next mistake. */
  async #run() {
    this.go(this.#at < this.#moves.length ? this.#at : 0);
    const run = {};
    this.#running = run;
    byId("run").ariaPressed = "true";
    while (this.#running === run) {
      this.#step();
      if (this.#at === this.#moves.length || this.#mistake) this.#stop();
      else await this.#board.pause(BEAT_MS);
    }
  }

  #nextMistake() {
    const inOrder = this.#mistakes.toSorted((one, other) => one.at - other.at);
    const next = inOrder.find(({ at }) => at >= this.#at + Number(this.#tried)) ?? inOrder[0];
    if (next) this.visit(next);
  }

  /** Play the better line through, and leave it on the table until the next step. */
  async #playBetter() {
    const mistake = this.#mistake;
    if (!mistake) return;
    this.go(mistake.at);
    const run = {};
    this.#running = run;
    this.#board.suggest([]);
    this.#tried = true;
    setText(byId("better"), _("Next one"));
    for (const event of mistake.better.events) {
      this.#board.step(event, BEAT_MS * 0.7);
      await this.#board.pause(BEAT_MS);
      if (this.#running !== run) return;
    }
    this.#running = null;
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    const turnwise = event.shiftKey ? "turn-" : "";
    /** @type {Record<string, string>} */
    const keys = {
      arrowleft: `${turnwise}back`,
      arrowright: `${turnwise}forward`,
      k: "run",
      b: "better",
    };
    const id = keys[event.key.toLowerCase()];
    if (!id || !isShortcut(event) || !this.#positions.length) return;
    if (event.key.startsWith("Arrow") && this.#board.input.pileAt(event.target)) return;
    event.preventDefault();
    event.stopPropagation();
    byId(id).click();
  }
}
