/** Checking a shuffle proof. `history/shuffle/check.py` is its twin. */

/** @import { Kept } from "./kept.js" */

import { sha256 } from "./sha256.js";

/**
 * @typedef {{card: string, to: string, street?: string, place?: number, salt?: string}} Opened
 * @typedef {{kind: string, seat?: number, cards?: number}} Move
 * @typedef {object} Proof
 * @property {number} button
 * @property {number[]} seats
 * @property {number} own_seat
 * @property {number} boards
 * @property {Move[]} moves
 * @property {Opened[]} cards
 * @property {string} commitment
 * @property {string[]} seals
 * @typedef {{name: string, down: number, up: number, board: number, draw: boolean}} Street
 * @typedef {{streets: Street[], deck: number[]}} Game
 * @typedef {{to: string, street: string}} Share
 */

export const REMOVED = "nobody";
const FACE_UP = ", face up";
const UNDEALT = { to: "", street: "" };

/** @param {string} card */
const numberOf = (card) => 4 * "23456789TJQKA".indexOf(card[0]) + "cdhs".indexOf(card[1]);

/**
 * @template T
 * @param {number} times
 * @param {T} value
 * @returns {T[]}
 */
const repeat = (times, value) => Array(times).fill(value);

/**
 * @param {Opened} opened
 * @param {Share} [share]
 */
const isDue = ({ to, street = "" }, share) => to !== "" && to === share?.to && street === share.street;

/**
 * @param {Proof} proof
 * @param {Game} game
 * @param {Kept | null} kept
 * @returns {string[]}
 */
export function faultsIn(proof, game, kept) {
  const faults = kept ? faultsOfMemory(proof, kept) : [];
  const seals = proof.seals.join("");
  const whole = proof.seals.length === 52 && proof.seals.every((seal) => seal.length === 64);
  if (!whole || sha256(seals) !== proof.commitment) {
    faults.push("The seals are not those that were committed to.");
  }
  const seen = new Set();
  for (const { card, place, salt = "" } of proof.cards) {
    if (!place) continue;
    const sealed = salt + numberOf(card).toString(16).padStart(2, "0");
    const wellFormed = /^[2-9TJQKA][cdhs]$/.test(card) && /^[0-9a-f]{34}$/.test(sealed);
    if (!wellFormed || sha256(sealed) !== proof.seals[place - 1]) {
      faults.push(`${card} is not the card sealed at place ${place}.`);
    }
    if (seen.has(card)) faults.push(`${card} is in the deck twice.`);
    seen.add(card);
  }
  return [...faults, ...faultsOfOrder(proof, game)];
}

/**
 * @param {Proof} proof
 * @param {Kept} kept
 */
function faultsOfMemory(proof, kept) {
  const faults = [];
  if (kept.commitment !== proof.commitment) {
    faults.push("The commitment is not the one that was given at the deal.");
  }
  for (const [to, cards] of Object.entries(kept.cards)) {
    const proved = proof.cards
      .filter((opened) => opened.to === to)
      .sort((a, b) => (a.place ?? 0) - (b.place ?? 0))
      .map((opened) => opened.card);
    cards.forEach((card, n) => {
      if (to.startsWith("seat") ? !proved.includes(card) : proved[n] !== card) {
        faults.push(`This browser saw ${card} go to ${to}, and the proof says otherwise.`);
      }
    });
  }
  return faults;
}

/**
 * @param {Proof} proof
 * @param {Game} game
 */
function faultsOfOrder(proof, game) {
  const byPlace = new Map(proof.cards.map((opened) => [opened.place, opened]));
  const all = Array.from({ length: 52 }, (_, n) => n + 1);
  const places = all.filter((place) => {
    const opened = byPlace.get(place);
    return !opened || game.deck.includes(numberOf(opened.card));
  });
  if (places.length !== game.deck.length) {
    return ["The cards that this game leaves out are not all shown."];
  }
  const order = orderOfDealing(proof, game);
  if (!order) return ["No hand of this game can be dealt as the proof says."];

  const faults = [];
  for (const place of all) {
    const opened = byPlace.get(place);
    const share = places.includes(place)
      ? (order[places.indexOf(place)] ?? UNDEALT)
      : { to: REMOVED, street: "" };
    const hidden = !share.to || (share.to.startsWith("seat") && !share.street.endsWith(FACE_UP));
    if (opened && !isDue(opened, share)) {
      faults.push(`${opened.card}, at place ${place}, was not due to ${opened.to}.`);
    } else if (!opened && (!hidden || share.to === `seat ${proof.own_seat}`)) {
      faults.push(`The card at place ${place} went to ${share.to}, and is not opened.`);
    }
  }
  const beyond = order.slice(places.length);
  for (const opened of proof.cards.filter(({ place }) => !place)) {
    const found = beyond.findIndex((share) => isDue(opened, share));
    if (found < 0) {
      return [...faults, "A card is said to be a reshuffled discard, but the deck had not run out."];
    }
    beyond.splice(found, 1);
  }
  return faults;
}

/**
 * @param {Proof} proof
 * @param {Game} game
 * @returns {Share[] | null} From the top of the deck; null if the moves are impossible.
 */
function orderOfDealing({ seats, button, boards, moves }, game) {
  /** @param {number} seat */
  const fromButton = (seat) => (seat > button ? seat : seat + 100);
  let live = [...new Set(seats)].sort((a, b) => fromButton(a) - fromButton(b));
  let boardsNow = boards;
  const toCome = [...game.streets];
  /** @type {Share[]} */
  const order = [];
  /** @type {number[]} */
  let toDraw = [];
  let name = "";
  for (const { kind, seat = 0, cards = 0 } of moves) {
    const street = kind === "deal" && !toDraw.length && toCome.shift();
    if (street) {
      name = street.name;
      toDraw = street.draw ? [...live] : [];
      order.push(...sharesOf(street, live, boardsNow, game.deck.length - order.length));
    } else if (kind === "fold" && live.includes(seat)) {
      live = live.filter((other) => other !== seat);
    } else if (kind === "draw" && seat === toDraw.shift()) {
      order.push(...repeat(cards, { to: `seat ${seat}`, street: name }));
    } else if (kind === "twice" && boardsNow === boards) {
      boardsNow *= 2;
    } else if (kind === "rabbit") {
      for (const undealt of toCome.splice(0)) {
        for (const { to } of sharesOf(undealt, live, boardsNow, 52)) {
          order.push(to === "board 1" ? { to: "the rabbit hunt", street: "" } : UNDEALT);
        }
      }
    } else return null;
  }
  return order;
}

/**
 * @param {Street} street
 * @param {number[]} live
 * @param {number} boards
 * @param {number} cardsLeft
 * @returns {Share[]}
 */
function sharesOf({ name, down, up, board }, live, boards, cardsLeft) {
  if (down + up === 1 && live.length > cardsLeft) return [{ to: "board 1", street: name }];
  const each = [...repeat(down, name), ...repeat(up, name + FACE_UP)];
  return [
    ...live.flatMap((seat) => each.map((street) => ({ to: `seat ${seat}`, street }))),
    ...repeat(boards, board).flatMap((size, n) => repeat(size, { to: `board ${n + 1}`, street: name })),
  ];
}
