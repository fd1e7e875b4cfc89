// This browser's visit to a table: the server's updates in order, at a pace that can be followed,
// and the player's own moves at once.

/** @import {GameEvent, Position, State, Update, View} from "../types.js" */

import { post } from "../api.js";
import { Board } from "../board/board.js";
import { after, asDealt } from "../board/position.js";
import { byId } from "../dom.js";
import { recall, remember } from "../memory.js";
import { peopleAt } from "../names.js";
import { sentence } from "../words.js";
import { eventOf, Outbox, premoves } from "./outbox.js";
import { Socket } from "./socket.js";

/** Milliseconds for each card that a bot plays. @type {Record<string, number>} */
const PACES = { slow: 1200, normal: 700, fast: 300, instant: 0 };
const PERSON_MS = 300;
const TABLES_REMEMBERED = 50;

/**
 * Raises `change` whenever there is something new to draw, and, each with a `detail`: `event` for
 * each game event shown, `tell` with words for the player, and `chat` with lines.
 */
class Session extends EventTarget {
  id = location.pathname.split("/")[2];
  /** The state that the board has reached. @type {State | undefined} */
  state;
  /** What the board is busy showing. @type {"" | "draw" | "dealer" | "moves"} */
  showing = "";
  /** @type {"up" | "down" | "gone"} */
  connection = "up";
  /** When the turn timer runs out, by `Date.now()`. @type {number | null} */
  deadline = null;
  board = new Board(byId("board"), {
    onMove: (move) => this.play(move),
    onTell: (text) => this.tell(text),
  });
  outbox = new Outbox(
    (version, move) => this.post("/moves", { version, move }, Infinity),
    (refusal) => {
      this.#draw();
      if (refusal) this.tell(sentence(refusal.message));
    },
  );
  socket = new Socket({
    path: () => this.path("/events"),
    onMessage: (message) => this.#receive(message),
    onSeatLost: () => this.look(null),
    onStatus: (status) => {
      if (status === this.connection) return;
      this.connection = status;
      this.#raise("change");
    },
  });
  /** Of several seats on this device, the one whose hand is uncovered. @type {number | null} */
  #looking = null;
  /** @type {Update[]} */
  #inbox = [];
  #hurrying = false;
  /** The version that an undo on its way was asked of. */
  #undoing = -1;

  /** @param {(state: State) => void} draw called whenever anything may have changed */
  watch(draw) {
    this.addEventListener("change", () => this.state && draw(this.state));
  }

  /** @param {"event" | "tell" | "chat"} type @param {(detail: any) => void} listener */
  on(type, listener) {
    this.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  }

  /** @param {string} text */
  tell(text) {
    this.#raise("tell", text);
  }

  /** The address of one of the table's routes, for the seat in view. @param {string} route */
  path(route) {
    const seat = this.#looking === null ? "" : `?seat=${this.#looking}`;
    return `/api/tables/${this.id}${route}${seat}`;
  }

  /** @param {string} route @param {object} [body] @param {number} [tries] */
  post(route, body, tries) {
    return post(this.path(route), body, tries);
  }

  /** The moves that the player can make now. */
  get legal() {
    const { state, outbox, board } = this;
    if (!state || this.showing || outbox.endsTurn || this.#undoing === state.version) return [];
    if (board.position?.seat == null) return [];
    return outbox.moves.length ? premoves(board.position) : state.legal;
  }

  get canUndo() {
    const { held, moves } = this.outbox;
    return Boolean(held || (this.state?.can_undo && this.legal.length && !moves.length));
  }

  /** The seat on this device whose turn it is, while its hand is still covered. */
  get covered() {
    const { view, table } = this.state ?? {};
    if (!view || table?.status !== "playing" || table.yours.length < 2 || this.showing) return null;
    const seat = view.current_seat;
    const due = table.yours.includes(seat) && !table.seats[seat].resigned;
    return due && this.board.position?.seat !== seat ? seat : null;
  }

  /** @param {number | null} seat */
  look(seat) {
    this.#looking = seat;
    this.socket.send({ type: "look", seat });
  }

  /** @param {string} move one of `legal` */
  play(move) {
    const { state, board } = this;
    if (!state || !board.position || !this.legal.includes(move)) return;
    const event = eventOf(board.position, move);
    this.outbox.add(state.version, event);
    board.step(event);
    this.#announce(event);
  }

  async undo() {
    if (!this.state || !this.canUndo) return;
    const discard = this.outbox.withdraw();
    if (discard) return this.#draw(discard);
    this.#undoing = this.state.version;
    this.#offer();
    try {
      await this.post("/undo", { version: this.#undoing });
    } catch (error) {
      this.#undoing = -1;
      this.#offer();
      throw error;
    }
  }

  /** Jump over whatever is being shown, up to the next person's turn. */
  skip() {
    this.#hurrying = true;
    this.board.skip();
  }

  /** Whether this browser meets `what` at this table for the first time. @param {string} what */
  isNews(what) {
    const seen = recall("seen", /** @type {string[]} */ ([]));
    const entry = `${this.id} ${what}`;
    if (seen.includes(entry)) return false;
    remember("seen", [entry, ...seen].slice(0, TABLES_REMEMBERED * 4));
    return true;
  }

  get #beat() {
    return this.#hurrying || document.hidden ? 0 : PACES[recall("pace", "normal")];
  }

  /** @param {string} type @param {unknown} [detail] */
  #raise(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  /** @param {any} message */
  async #receive(message) {
    if (message.type === "pong") return;
    if (message.type === "chat") return this.#raise("chat", [message.line]);
    this.deadline = message.seconds_left === null ? null : Date.now() + message.seconds_left * 1000;
    if (this.#inbox.push(message) > 1) return;
    for (; this.#inbox.length; this.#inbox.shift())
      await this.#show(this.#inbox[0]).catch(reportError);
    const { view, table } = /** @type {State} */ (this.state);
    if (!view || table.status !== "playing" || table.seats[view.current_seat].kind !== "bot") {
      this.#hurrying = false;
    }
  }

  /** @param {Update} update */
  async #show(update) {
    const before = this.state;
    const news = update.view?.events ?? [];
    const known = before?.view?.events ?? [];
    const events = [...known.slice(0, update.events_from), ...news];
    const view = update.view && { ...update.view, events };
    const table = update.table ?? /** @type {State} */ (before).table;
    const state = { ...update, view, table };

    const [sent] = this.outbox.moves;
    const isOwn = sent?.version === update.version - 1 && sent.event.move === update.move;
    const isNewRound = table.game !== before?.table.game || table.round !== before.table.round;
    this.outbox.settle(state);
    const mover = table.status === "playing" ? view?.current_seat : null;
    const looking = this.#looking;
    if (looking !== null && (looking !== mover || !table.yours.includes(looking))) this.look(null);

    if (view && isNewRound && this.isNews(`${table.game} ${table.round}`) && isYoung(view, table)) {
      this.state = state;
      await this.#deal(view, state);
    } else if (isOwn && !view?.result && sent.event.type === "play") {
      for (const event of news.slice(1)) {
        this.board.step(event);
        this.#raise("event", event);
      }
    } else if (update.cause === "move") {
      if (sent && !isOwn) this.#draw();
      const beat = update.by === "person" ? Math.min(this.#beat, PERSON_MS) : this.#beat;
      await this.#animate(news.slice(Number(isOwn)), beat);
      if (view?.result) await this.#pause(1);
    }

    this.state = state;
    this.showing = "";
    this.#draw(update.cause === "undo" ? known[events.length] : undefined);
    if (update.table?.chat) this.#raise("chat", update.table.chat);
  }

  /** The draw for dealer, and the moves made since. @param {View} view @param {State} state */
  async #deal(view, { table }) {
    const dealt = this.#masked(asDealt(view));
    if (table.round === 1) {
      const players = dealt.players.map((player) => ({ ...player, stock_top: null }));
      this.showing = "draw";
      this.#offer();
      this.board.show({ ...dealt, players, current_seat: -1 }, peopleAt(table));
      for (const [seat, card] of table.dealer_draw) {
        await this.#pause(0.6);
        this.board.showDrawn(seat, card);
      }
      this.showing = "dealer";
      this.#offer();
      await this.#pause(2);
    }
    this.showing = "moves";
    this.#offer();
    this.board.show(dealt, peopleAt(table));
    await this.#animate(view.events, this.#beat);
  }

  /** @param {number} beats */
  async #pause(beats) {
    if (this.#beat) await this.board.pause(this.#beat * beats);
  }

  /** @param {GameEvent[]} events @param {number} beat */
  #animate(events, beat) {
    this.showing = "moves";
    return this.board.animate(events, beat, (event) => this.#announce(event));
  }

  /** @param {GameEvent} event */
  #announce(event) {
    this.#raise("event", event);
    this.#offer();
  }

  /** On a shared device, only the hand that was asked for. @param {Position} view
   * @returns {Position} */
  #masked(view) {
    const { yours } = /** @type {State} */ (this.state).table;
    if (yours.length < 2 || (view.seat !== null && view.seat === this.#looking)) return view;
    const near = [view.current_seat, this.board.near, ...yours].find((seat) =>
      yours.includes(seat),
    );
    return { ...view, seat: null, hand: [], near };
  }

  /** @param {GameEvent} [undone] a move whose card should be seen to go back */
  #draw(undone) {
    const { view, table } = /** @type {State} */ (this.state);
    if (view) {
      const position = this.outbox.events.reduce(after, this.#masked(view));
      const turn = table.status === "playing" ? position.current_seat : -1;
      if (undone) this.board.takeBack(undone, position);
      else this.board.show({ ...position, current_seat: turn }, peopleAt(table));
    }
    this.#offer();
  }

  #offer() {
    this.board.offer(this.legal);
    this.#raise("change");
  }
}

/** Whether a round can be shown from its deal: nobody at this device has moved in it yet.
 * @param {View} view @param {State["table"]} table */
const isYoung = ({ events }, { yours, status }) =>
  status === "playing" &&
  !events.some(({ move, seat }) => move && (!yours.length || yours.includes(seat)));

export const session = new Session();
