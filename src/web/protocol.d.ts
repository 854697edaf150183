// The messages of protocol.md, as far as the page reads them. Only the type checker sees this file.

export type Outcome = "win" | "lose" | "push";

export interface Rules {
  game: string;
  seats: number;
  players: number;
  turn: number;
  wait: number;
  decks?: number;
  reshuffle?: number | "always";
  hole?: string;
  charlie?: number;
  drill?: string;
  soft17?: string;
  ties?: string;
  aces?: string | number;
  pays?: string;
  min?: number;
  max?: number;
  rounds?: number;
  battles?: number;
  stack?: number;
  rebuys?: number;
  blinds?: string;
  ante?: number;
  levels?: number | string;
  hints?: boolean;
}

interface Seated {
  player: string;
  seat: number;
}

interface Totalled {
  total: number;
  soft: boolean;
}

export interface Tally {
  wins: number;
  losses: number;
  pushes: number;
}

export interface RoomFacts {
  room: string;
  rated: boolean;
  rules: Rules;
}

interface Promises {
  commitment: string | null;
  next: string;
}

/** Hold'em's cards, each with the salt that proves it. */
export interface Opened {
  cards: string[];
  salts: string[];
}

export interface Seal {
  commitment: string;
  cuts: string[];
  hashes: string[];
}

/** What hold'em adds to the messages that every game has. */
interface Holdem {
  seat: Opened & { bet: number; paid: number; folded: boolean };
  table: {
    board: string[];
    pot: number;
    button: number;
    blinds: number[];
    ante: number;
    level: number;
    next_blinds: number[];
    level_hands: number;
    level_seconds: number;
    proof: Seal & { order: number[]; salts: string[] };
  };
  round: {
    button: number;
    blinds: number[];
    ante: number;
    level: number;
    stacks: Record<string, number>;
    order: Seated[];
  };
  turn: {
    pot: number;
    call: number;
    price: number;
    chips: number;
    min: number | null;
    max: number | null;
  };
  move: { amount: number; allin: boolean };
}

export interface SeatView extends Seated, Tally, Partial<Holdem["seat"]> {
  away: boolean;
  ready: boolean;
  sitting_out?: boolean;
  to_act: number | null;
  chips?: number;
  next_bet?: number;
  hands: (Totalled & {
    cards: string[];
    outcome: Outcome | null;
    bet?: number;
    insurance?: number;
  })[];
}

export interface Person {
  player: string;
  seat: number | null;
  registered: boolean;
  owner: boolean;
  operator: boolean;
}

export interface Ranked extends Partial<Tally> {
  player: string;
  rank: number | null;
  chips?: number;
  bought?: number;
  rebuys?: number;
  titles?: number;
  game?: string;
  rounds?: number;
  net?: number;
  cost?: number;
  mistakes?: number;
}

export interface Mistake {
  move: string;
  best: string;
  cost: number;
}

/** The best move against a fresh shoe, and for the cards left. */
interface Advised {
  basic: string;
  counted: string;
}

export interface PastRound {
  time: number;
  game: string;
  room: string;
  hands: { outcome: Outcome; cards: string[] }[];
  dealer: string[];
  net?: number;
}

export interface Listed extends RoomFacts {
  seated: number;
  watchers: number;
  owner?: boolean;
}

interface Fields {
  hello: { protocol: number };
  ok: { command: string };
  error: { code: string; message: string };
  bye: { reason: string };
  key: { player: string; key: string; registered: boolean };
  resume: { player: string; registered: boolean; room: string | null };
  leave: { message: string };
  help: { message: string };
  notice: { code: string; message: string };
  chat: { player: string; text: string; operator?: true; earlier?: true };

  joined: Seated & RoomFacts & Promises & { resumed: boolean; was?: string };
  left: Seated & { reason: string };
  table: RoomFacts &
    Partial<Holdem["table"]> &
    Promises & {
      round: number;
      playing: boolean;
      watchers: number;
      seconds: number | null;
      match_round?: number;
      cards_left: number | null;
      seats: SeatView[];
      dealer?: Totalled & { cards: string[]; hole: boolean };
      piles?: Record<string, number>;
      battles?: number;
    };
  bet: Seated & { amount: number };
  unbet: Seated;
  sitout: Seated;
  rebuy: Seated & { chips: number };
  round: Partial<Holdem["round"]> & {
    round: number;
    players: string[];
    offset: number;
    match_round?: number;
  };
  card: Totalled & { player: string; seat?: number; hand?: number; card: string; hole?: true };
  hole: object;
  peek: { blackjack: boolean };
  turn: Seated &
    Partial<Holdem["turn"]> &
    Partial<Totalled> & {
      id: number;
      hand: number;
      moves: string[];
      seconds: number | null;
      dealer?: string;
    };
  move: Seated &
    Partial<Holdem["move"]> & {
      hand: number;
      move: string;
      auto: boolean;
      hands?: string[][];
      bet?: number;
    };
  insurance: Seated & { amount: number; net: number };
  battle: {
    cards: Record<string, string[]>;
    winner: string | null;
    wars: number;
    pot: number;
    piles: Record<string, number>;
  };
  result: Seated & { hand: number; outcome: Outcome; reason: string; net?: number; chips?: number };
  round_end: {
    round: number;
    void?: true;
    scores: (Tally & { player: string; chips?: number; net?: number })[];
  };

  post: Seated & { kind: "ante" | "small" | "big"; amount: number };
  dealt: Seated & Opened;
  board: Opened & { street: string };
  returned: Seated & { amount: number };
  show: Seated & Opened & { rank?: string };
  muck: Seated;
  chances: { equity: Record<string, number> };
  pot: { amount: number; winners: Record<string, number>; rank?: string; best?: string[] };

  cut: { word: string; next: string };
  shuffle: {
    cards: number;
    commitment: string;
    cuts: string[];
    next: string;
    discards?: true;
    hashes?: string[];
  };
  reveal: { commitment: string; seed: string; cuts: string[]; decks: number; cards?: string[] };

  rules: RoomFacts;
  room: { room: string; exists: boolean; locked: boolean; full: boolean; rules: Rules | null };
  rooms: { total: number; rooms: Listed[]; yours: Listed[] };
  who: {
    room: string;
    players: Person[];
    locked: boolean;
    paused: boolean;
    kept: boolean;
    kicked: string[];
    absent: string[];
  };
  recap: { round: number; events: Message[]; phh?: string };
  invite: {
    url: string | null;
    nc: string | null;
    ssh: string | null;
    join: string;
    message: string;
    local_only: boolean;
    qr?: string[];
  };
  standings: { players: Ranked[]; final: boolean; played: number; rounds: number | null };
  hint: Partial<Advised> & {
    best: string;
    values: Record<string, number>;
    chart?: string;
    unaffordable?: string;
    equity?: number;
    pot_odds?: number;
  };
  coach: Partial<Mistake & Advised & { by_count: boolean }>;
  count: { running: number; true: number; unseen: number; edge?: number; correct?: boolean };
  chart: {
    return_percent: number;
    rows: { hands: string; label: string; cells: string[] }[];
    row?: number;
    column?: number;
  };
  review: { mistakes: (Mistake & { cards: string[]; dealer: string; times: number })[] };
  history: { rounds: PastRound[] };
  attempt: { rounds: number; mistakes: number; cost: number; rank: number };
  top: {
    by: string;
    players: Ranked[];
    rounds?: number;
    entrants?: number;
    finished?: number;
    seconds_left?: number | null;
  };
}

export type Type = keyof Fields;
export type Of<T extends Type> = { type: T } & Fields[T];
export type Message = { [T in Type]: Of<T> }[Type];
