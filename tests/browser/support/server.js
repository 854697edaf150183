// A real server on free ports, and a player on its TCP port.

import { execFile, spawn } from "node:child_process";
import { on, once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

const BINARY = process.env.CARDROOM ?? join(import.meta.dirname, "../../../target/debug/cardroom");

/** Only a failing test waits this long. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

/** Runs one of the program's tools, and rejects unless it exits 0. */
export const cardroom = (...args) => promisify(execFile)(BINARY, args);

const linesOf = (stream) => on(createInterface(stream), "line", { close: ["close"] });

export class Server {
  folder = mkdtempSync(join(tmpdir(), "cardroom-"));
  database = join(this.folder, "cardroom.db");
  #process;

  constructor(t) {
    t.after(async () => {
      await this.stop("SIGKILL");
      rmSync(this.folder, { recursive: true });
    });
  }

  /** After a stop, it comes back on the same web port. */
  async start(...flags) {
    const ports = ["--port", "0", "--web-port", this.url ? new URL(this.url).port : "0"];
    this.#process = spawn(BINARY, [...ports, "--db", this.database, ...flags], {
      env: { ...process.env, RUST_LOG: "error" },
      stdio: ["ignore", "pipe", "inherit"],
    });
    for await (const [line] of linesOf(this.#process.stdout)) {
      if (line.startsWith("listening on")) this.port = Number(line.split(":").at(-1));
      if (line.startsWith("web on")) return Object.assign(this, { url: line.split(" ")[2] });
    }
    throw new Error("the server ended before it was ready");
  }

  async stop(signal = "SIGTERM") {
    if (this.#process?.kill(signal)) await once(this.#process, "exit");
  }

  /** Enters these students for a contest, and gives each one's key. */
  async enrol(...names) {
    const list = join(this.folder, "class.txt");
    writeFileSync(list, names.join("\n"));
    const { stdout } = await cardroom("roster", list, "--db", this.database);
    return new Map(stdout.split(/\r?\n/).map((row) => row.split(",").slice(-2)));
  }

  /** Runs an operator's command. */
  admin(...words) {
    return cardroom("admin", "--db", this.database, ...words);
  }

  /** Connects as nc would, and sends these commands. */
  async terminal(...commands) {
    const terminal = new Terminal(connect(this.port, "127.0.0.1"));
    await terminal.send("MODE JSON", ...commands);
    return terminal;
  }
}

class Terminal {
  #socket;
  #lines;
  #unread = [];

  constructor(socket) {
    this.#socket = socket.on("error", () => {});
    this.#lines = linesOf(socket);
  }

  /** Each command has to be accepted. */
  async send(...commands) {
    for (const command of commands) {
      this.#socket.write(`${command}\n`);
      const answer = await this.#take(({ type }) => type === "ok" || type === "error");
      if (answer.type === "error") throw new Error(`${command}: ${answer.message}`);
    }
  }

  /** Makes each move once its turn has come. */
  async moves(player, ...moves) {
    for (const move of moves) {
      const { id } = await this.hears({ type: "turn", player });
      await this.send(`${move} ${id}`);
    }
  }

  /** The first message that has not been asked for yet, with the fields of any of these. */
  hears(...patterns) {
    const fits = (message, fields) =>
      Object.keys(fields).every((key) => message[key] === fields[key]);
    return this.#take((message) => patterns.some((fields) => fits(message, fields)));
  }

  hangUp() {
    this.#socket.destroy();
  }

  /** All that has been heard so far. */
  forget() {
    this.#unread = [];
  }

  async #take(isWanted) {
    const impatience = setTimeout(() => this.#socket.end(), PATIENCE_MS);
    while (!this.#unread.some(isWanted)) {
      const { value, done } = await this.#lines.next();
      if (done)
        throw new Error(`nothing more came after ${JSON.stringify(this.#unread.slice(-3))}`);
      if (value[0].startsWith("{")) this.#unread.push(JSON.parse(value[0]));
    }
    clearTimeout(impatience);
    return this.#unread.splice(this.#unread.findIndex(isWanted), 1)[0];
  }
}
