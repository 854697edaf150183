// The network between a browser and the server, which a test can break.

import { once } from "node:events";
import { connect, createServer } from "node:net";

export class Relay {
  #sockets = new Set();
  #isDown = false;

  /** `target` gives the server's address, which need not be known yet. */
  static async open(t, target) {
    const relay = new Relay();
    const listener = createServer((near) => relay.#carry(near, new URL(target())));
    await once(listener.listen(0, "127.0.0.1"), "listening");
    t.after(() => {
      listener.close();
      relay.cut();
    });
    const { port } = listener.address();
    return Object.assign(relay, { port, url: `http://127.0.0.1:${port}` });
  }

  #carry(near, { port, hostname }) {
    if (this.#isDown) return near.destroy();
    const far = connect(port, hostname);
    for (const socket of [near, far]) this.#sockets.add(socket.on("error", () => {}));
    near.pipe(far).pipe(near);
  }

  /** Closes every connection, and takes no new one until `mend`. */
  cut() {
    this.#isDown = true;
    for (const socket of this.#sockets) socket.destroy();
  }

  mend() {
    this.#isDown = false;
  }

  /** The open connections go dead, and neither end is told, as when a phone changes network. */
  strand() {
    for (const socket of this.#sockets) socket.unpipe();
  }
}
