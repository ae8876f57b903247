// The socket's messages. floorman/views/wire/ defines them and says what each field means.

export type Person = { id: number; name: string; avatar?: string; scripted?: boolean };
export type Currency = { symbol: string; decimals: number };

export type Limit = "no_limit" | "pot_limit" | "fixed_limit";
export type Changeable = {
  variant: string;
  hands_per_game: number;
  limit: Limit;
  small_blind: number;
  big_blind: number;
  ante: number;
  min_buy_in_bb: number;
  max_buy_in_bb: number;
  turn_seconds: number;
  time_bank_seconds: number;
  straddle: boolean;
  buy_button: boolean;
  run_twice: boolean;
  chop: boolean;
  rabbit_hunting: boolean;
  newcomer_posts: boolean;
  bomb_pot_every: number;
  bomb_pot_ante_bb: number;
  bomb_pot_boards: number;
  approve_buy_ins: boolean;
  max_tables: number;
};
export type Changes = Partial<Changeable>;
export type Terms = Changeable &
  Currency & { game: string; book: "money" | "play" | "tab" | "chips"; unit: number };

export type GameView = {
  variant: string;
  name: string;
  limit: Limit;
  forced: "blinds" | "button_blind" | "bring_in";
  small_blind: number;
  big_blind: number;
  ante: number;
  bring_in: number;
  mix?: { hands_left: number; next_game?: string; chooser?: number };
};
export type SeatView = {
  person: Person;
  stack: number;
  state: "playing" | "all_in" | "folded" | "ready" | "waiting" | "sitting_out" | "penalty";
  bet?: number;
  cards?: string[];
  last_action?: string;
  won?: number;
  disconnected?: boolean;
  leaving?: boolean;
  muted?: boolean;
  away?: boolean;
  bounty?: number;
  drew?: number[];
};
export type Clock = {
  kind: "turn" | "extra" | "bank" | "run_twice";
  ends_at: number;
  length_ms: number;
};
export type Win = {
  seat: number;
  amount: number;
  pot: number;
  board: number;
  hand_name?: string;
  five?: string[];
  half?: "high" | "low";
};
export type HandView = {
  number: number;
  turn: number;
  street: string;
  boards: string[][];
  pots: number[];
  total: number;
  bet: number;
  to_act?: number;
  clock?: Clock;
  all_in?: boolean;
  bomb_pot?: boolean;
  over?: boolean;
  wins?: Win[];
  rabbit?: string[];
  variant: string;
  layout?: "stud" | "draw";
  drawing?: boolean;
};
export type RequestView = {
  id: number;
  kind: "sit" | "top_up" | "seat" | "swap" | "table";
  person: Person;
  needs_floor: boolean;
  amount?: number;
  seat?: number;
  table?: number;
  agreed?: boolean;
};
export type VoteView = {
  id: number;
  kind: "hand" | "game" | "fine";
  person: Person;
  waiting_for: number[];
  ends_at: number;
  changes?: Changes;
};
export type DealView = {
  id: number;
  kind: "icm" | "chips" | "typed";
  left_to_play: number;
  shares: [Person, number][];
  waiting_for: number[];
  needs_staff: boolean;
  made: boolean;
};
export type Hold =
  "floor" | "break" | "deal" | "maintenance" | "night" | "ending" | "outage" | "frozen" | "restart";
export type TournamentView = Currency & {
  id: number;
  stage: "registering" | "running" | "finished" | "bagged" | "cancelled";
  level: number;
  level_ends_at: number;
  level_left_ms: number;
  next_blinds: [number, number, number];
  entries: number;
  left: number;
  average_stack: number;
  pool: number;
  paid: number;
  next_prize: number;
  holds?: Hold[];
  resumes_at?: number;
  break_at?: number;
  hand_for_hand?: boolean;
  holds_all_in?: boolean;
  hands_left?: number;
  rebuy_until?: number;
  deal?: DealView;
};
export type TableView = {
  id: string;
  name: string;
  terms: Terms;
  status: "playing" | "waiting" | "paused" | "frozen" | "closed";
  seats: (SeatView | null)[];
  hands_played: number;
  button?: number;
  hand?: HandView;
  host?: Person;
  held_seats?: number;
  waiting?: number;
  requests?: RequestView[];
  vote?: VoteView;
  bomb_pot_next?: boolean;
  closing?: boolean;
  tournament?: TournamentView;
  game?: GameView;
};
export type Options = {
  call: number;
  min_raise_to?: number;
  max_raise_to?: number;
  bring_in?: boolean;
  completes?: boolean;
};
export type BuyIn = { least: number; most: number | null; count?: number };
export type Preferences = {
  entry: "wait" | "post" | "buy_button";
  straddle: boolean;
  chop: boolean;
  top_up_to: number;
};
export type Offer = { price: number; chips: number; count?: number };
export type EntryView = {
  out: boolean;
  place: number;
  tied: number;
  prize: number;
  bounties: number;
  table?: string;
  rebuy?: Offer;
  add_on?: Offer;
  re_entry?: Offer;
};
export type You = {
  member: number;
  floor?: boolean;
  seat?: number;
  cards?: string[];
  hand_name?: string;
  options?: Options;
  may_draw?: boolean;
  buy_in?: BuyIn;
  arriving?: number;
  sitting_out?: boolean;
  owes?: "new" | "small" | "big" | "both";
  hands_out?: number;
  bank_ms?: number;
  preferences?: Preferences;
  may_show?: boolean;
  may_rabbit?: boolean;
  asked_to_run_twice?: boolean;
  list_place?: number;
  called_until?: number;
  entry?: EntryView;
  deal_total?: number;
};
export type Line = {
  kind: string;
  commitment?: string;
  seat?: number;
  name?: string;
  amount?: number;
  text?: string;
  cards?: string[];
  all_in?: boolean;
  pot?: number;
  board?: number;
  by?: string;
  why?: string;
  half?: "high" | "low";
  changes?: Changes;
};

export type Update = {
  type: "update";
  seq: number;
  now: number;
  table: TableView;
  lines: Line[];
  fresh?: boolean;
  you?: You;
};
export type Done = { type: "done"; id: string };
export type Refused = {
  type: "refused";
  code: string;
  reason: string;
  id?: string;
  table?: string;
};
export type Chances = {
  type: "chances";
  table: string;
  hand: number;
  percent: Record<string, number>;
  exact: boolean;
  street: string;
};
export type Chat = {
  type: "chat";
  table: string;
  id: number;
  person: Person;
  text: string;
  at: number;
};
export type Called = { type: "called"; table: string; name: string; until: number };
export type Moved = { type: "moved"; table: string; left: string };
export type Message =
  | Update
  | Done
  | Refused
  | Chances
  | Chat
  | { type: "chat_removed"; member: number; line?: number | null }
  | Called
  | Moved
  | { type: "bulletin"; html: string }
  | {
      type: "announcements";
      showing: { id: number; texts: Record<string, string>; version: number }[];
    }
  | { type: "maintenance"; starts_at: number; ends_at: number }
  | { type: "sanctioned" }
  | { type: "resync" }
  | { type: "pong"; now: number };

/** One of floorman/games/commands/. */
export type Command = { type: string } & Record<string, unknown>;
