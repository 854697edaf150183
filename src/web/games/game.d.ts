// What the page needs of a game. Each folder here has a game.js that exports one, and an options.js.

import type { Child } from "../dom.js";
import type { Witness } from "../fair/audit.js";
import type { Seat, Table } from "../model/table.js";
import type { Message, Of, Rules } from "../protocol";

export interface Status {
  text: string;
  mood?: string;
  /** A smaller line below it. */
  aside?: string;
}

/** Controls for the dock. They are built anew only when `facts` change. */
export interface Offer {
  facts: unknown[];
  build(): Child[];
}

export interface Game {
  /** Files in its folder. */
  styles: string[];
  /** What it calls a round. */
  round: string;
  /** What it calls them, if it has a word of its own. */
  standings?: string;
  /** What leaving in mid-round costs. */
  leaving: string;
  witness: Witness;
  /** How long its showdown may hold up the news of the next deal, if that asks nothing of the player. */
  showdownMs?: number;

  /** Called after the seats have taken in what all games share. */
  apply(table: Table, event: Message): void;
  fill(table: Table, view: Of<"table">, heardAt: number): void;
  /** Called once an event is on the live table, and not for a retold one. True answers a turn. */
  react?(table: Table, event: Message): unknown;

  /** Milliseconds to wait before showing the event, if not the usual. */
  gap(event: Message, previous: Message | undefined): number | undefined;
  /** For a screen reader. `who` is "You" for the viewer's own event. */
  narrate(event: Message, who: string, table: Table): string | null;

  view(): { root: HTMLElement; draw(table: Table): void };
  /** For someone seated. With null, the dock says or offers what it would in any game. */
  status(table: Table, seat: Seat): Status | null;
  offer(table: Table, seat: Seat): Offer | null;
  /** Its own entries in the menu. */
  menu(table: Table): Child[];
  /** What to ask `HELP` for. */
  topics(rules: Rules): string[];
}

/** A room's option, as a form asks for it. */
export interface Option {
  key: string;
  label: string;
  /** Without them, it is typed. The value "" leaves it to the server. */
  choices?: [value: string, label: string][];
  /** Only for this one of its folder's games. */
  only?: string;
  isWide?: boolean;
}
