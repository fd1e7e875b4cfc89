// The socket to a table, kept alive through lost connections, sleep and restarts.

const PING_MS = 8000;
const LONGEST_WAIT_MS = 3000;
const [NOT_YOUR_SEAT, GONE] = [4403, 4404];

export class Socket {
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  #timer = 0;
  #owedPong = false;

  /**
   * @param {object} listeners
   * @param {() => string} listeners.path
   * @param {(message: any) => void} listeners.onMessage
   * @param {(status: "up" | "down" | "gone") => void} listeners.onStatus
   * @param {() => void} listeners.onSeatLost the seat in `path` has gone to another device
   */
  constructor(listeners) {
    this.listeners = listeners;
    // After sleep, a socket may look open and be dead.
    addEventListener("online", () => this.open());
    addEventListener("pageshow", ({ persisted }) => persisted && this.open());
    addEventListener("pagehide", () => this.#drop());
    document.addEventListener("visibilitychange", () => {
      if (document.hidden || !this.#socket) return;
      if (this.#socket.readyState === WebSocket.OPEN) this.#ping(LONGEST_WAIT_MS);
      else this.open();
    });
  }

  open() {
    this.#drop();
    const { path, onMessage, onStatus, onSeatLost } = this.listeners;
    const socket = new WebSocket(location.origin.replace("http", "ws") + path());
    this.#socket = socket;
    this.#owedPong = true;
    this.#checkIn(PING_MS * 4); // a server that is still compiling keeps its callers waiting
    socket.onmessage = ({ data }) => {
      [this.#failures, this.#owedPong] = [0, false];
      this.#checkIn(PING_MS);
      onStatus("up");
      onMessage(JSON.parse(data));
    };
    socket.onclose = ({ code }) => {
      if (code === NOT_YOUR_SEAT) onSeatLost();
      if (code !== GONE) return this.#retry();
      this.#drop();
      onStatus("gone");
    };
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }

  #retry() {
    this.#drop();
    this.listeners.onStatus("down");
    const wait = Math.min(200 * 2 ** this.#failures++, LONGEST_WAIT_MS);
    this.#timer = setTimeout(() => this.open(), wait * (0.5 + Math.random() / 2));
  }

  /** @param {number} patience */
  #ping(patience) {
    this.#owedPong = true;
    this.send({ type: "ping" });
    this.#checkIn(patience);
  }

  /** @param {number} wait */
  #checkIn(wait) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.#owedPong ? this.#retry() : this.#ping(PING_MS)), wait);
  }
}
