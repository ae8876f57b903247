// The shapes of views/venue/floor.py.

export type Place = [table: number, seat: number];

export interface Move {
  member: number;
  origin: Place | null;
  to: Place;
}

export interface Proposal {
  kind: "seat" | "redraw" | "break" | "balance";
  moves: [member: number, origin: Place | null, to: Place][];
  source: number;
  target: number;
}

export interface Period {
  level: number;
  blinds: [small: number, big: number, ante: number];
  minutes: number;
  left_ms: number;
  ends_at: number | null;
  is_break?: boolean;
  ends_day?: boolean;
  colour_up?: number[];
}

export interface Step {
  number: number;
  words: string[];
  by: string;
  can_undo: boolean;
}

export interface View {
  stage: "registering" | "running" | "finished" | "bagged" | "cancelled";
  closed: boolean;
  periods: Period[];
  levels: number;
  message: string;
  day: number;
  entries: number;
  left: number;
  chips: number;
  pool: number;
  places_paid: number;
  entries_closed: boolean;
  flights_due: number;
  has_bounties: boolean;
  orders_level_stacks: boolean;

  seats: number;
  tables: Record<number, number[]>;
  spare_table: number | null;
  all_seats: number;
  waiting: number[];
  re_entries: Record<number, number>;
  buttons: Place[];
  redraws: number;
  proposals: Proposal[];
  break_order: number[];
  kept_apart: [number, number][];
  stopped: number[];
  seats_to_play: number[];

  hand_for_hand_due: boolean;
  round: number;
  finished_tables: number[];
  penalties: Record<number, number>;
  unidentified: number[];
  chip_values: number[];
  withdrawn_chips: number[];
  races: [table: number, chip: number][];
  last_hands: number;
  bagged: boolean;
  stacks: Record<number, number>;

  prizes_to_deal: number;
  overpaid: number;
  lapsed: number;
  finishers: [member: number, finish: string][];
  latest: Step[];
}

export interface Command {
  type: string;
  [field: string]: unknown;
}

/** One element of a list. It is kept while its key is, and redrawn when its facts change. */
export interface Item {
  key: string;
  look: string;
  facts?: unknown;
  draw: () => import("../../table/dom.js").Child[];
}
