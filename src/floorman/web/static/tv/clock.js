/** A live tournament on a TV. It is drawn from the latest view and the time, and so needs no network. */

import { captions, countdown, isOver, readClock } from "../live/timetable.js";
import { html, redraw, set, svg } from "../table/dom.js";
import { drawSeatDraw, drawSmallBoard, fetchCalls, listsAt, NO_CALLS } from "./calls.js";
import { chime } from "./chimes.js";
import { sound } from "./controls.js";
import { fit, line, pageOf, redrawFitted, roomIn } from "./fitting.js";

/** @typedef {import("../live/timetable.js").Reading} Reading */
/** @typedef {{value: number, colour: string, last_level: number | null}} Chip */
/**
 * @typedef {object} Face
 * @property {string} game
 * @property {number} day
 * @property {import("../live/timetable.js").Timetable} timetable
 * @property {number} entries
 * @property {number} left
 * @property {number} rebuys
 * @property {number} average
 * @property {string} pool
 * @property {[places: string, prize: string][]} prizes
 * @property {number} places_paid
 * @property {boolean} prizes_fixed
 * @property {boolean} dealt
 * @property {Chip[]} chips
 * @property {string} calls
 */

const RETRY_MS = 3000;
/** A name can change with no step being taken, as when the winner agrees to be named. */
const NAMES_FRESH_MS = 60_000;
const LONG_MESSAGE = 70;
const figure = new Intl.NumberFormat("en-US").format;
const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumFractionDigits: 3 });

/**
 * @param {string} label
 * @param {string} value
 * @param {string} [note]
 */
function fact(label, value, note) {
  const parts = [line("tv-label", label), line("value", value), note && line("note", note)];
  return html("div", "fact", ...parts);
}

/**
 * @param {Face} face
 * @param {Reading} reading
 * @returns {[label: string, value: string, note?: string][]}
 */
function figuresOf(face, { period, toBreak, toClose, toDaysEnd }) {
  const { timetable, entries, left, average, rebuys } = face;
  const bought = rebuys ? `${figure(rebuys)} rebuy${rebuys > 1 ? "s" : ""}` : "";
  if (isOver(timetable) && !left) return [["Entries", figure(entries), bought]];
  const entered = `of ${figure(entries)} ${entries === 1 ? "entry" : "entries"}`;
  const isStud = timetable.stakes[period.level].every(([label]) => !/blind/i.test(label));
  const depth = average / timetable.big_blinds[period.level];
  const deep = figure(depth < 10 ? Math.floor(depth * 10) / 10 : Math.floor(depth));
  /** @type {ReturnType<typeof figuresOf>} */
  const all = [["Players", figure(left), bought ? `${entered}, ${bought}` : entered]];
  if (average) {
    all.push(["Average stack", figure(average), `${deep} ${isStud ? "small bets" : "big blinds"}`]);
  }
  if (isOver(timetable)) return all;
  if (toBreak !== undefined) all.push(["Next break", countdown(toBreak)]);
  else if (toDaysEnd) all.push(["The day ends", countdown(toDaysEnd)]);
  if (toClose !== undefined) all.push(["Entries close", countdown(toClose)]);
  return all;
}

/**
 * @param {Face} face
 * @param {Reading} reading
 */
function stakesOf({ timetable }, { period, nextLevel }) {
  const [[label, chips], ...others] = timetable.stakes[period.level];
  const next = timetable.stakes[nextLevel];
  const besides = others.map(([name, each]) => html("span", "also", html("small", "", name), each));
  const half = besides.length > 2 ? Math.ceil(besides.length / 2) : besides.length;
  const isBreak = period.kind === "break";
  return [
    line("tv-label", isBreak ? `${label} in level ${period.level}` : label),
    line("chief", chips),
    half && line(half < besides.length ? "besides many" : "besides", ...besides.slice(0, half)),
    half < besides.length && line("besides many", ...besides.slice(half)),
    !isBreak &&
      line(
        "next",
        html("small", "", "Next"),
        next[0][1],
        ...(next.length > 3 ? [] : next.slice(1)).map(([name, each]) =>
          html("span", "also", html("small", "", name.replace("Big blind ante", "Ante")), each),
        ),
      ),
  ];
}

/** @param {import("./calls.js").Calls["podium"]} podium */
function winnersOf(podium) {
  const first = podium.filter(([place]) => place === 1);
  const shown = first.length > 3 ? [] : podium.slice(0, Math.max(3, first.length));
  return [
    first.length && line("tv-label", first.length > 1 ? "Joint winners" : "The winner"),
    first.length > 3 && line("chief", `${first[0][2]} each`),
    ...shown.flatMap(([place, name, prize]) =>
      place === 1 && first.length === 1
        ? [line("winner", html("bdi", "", name)), line("chief", prize)]
        : line(
            "besides",
            html("small", "", `${place}`),
            html("bdi", "", name),
            html("span", "also", prize),
          ),
    ),
  ];
}

/**
 * @param {HTMLElement} element
 * @param {Face} face
 * @param {number} now
 */
function drawPrizes(element, face, now) {
  const { rows, label } = pageOf(face.prizes, roomIn(element), now);
  const paid = face.places_paid ? `${figure(face.places_paid)} paid` : "";
  const note = face.dealt ? "Before the deal" : paid && `${paid}${face.prizes_fixed ? "" : ", for now"}`;
  redrawFitted(element, [face.pool, rows, label, note, face.entries], () => [
    fact("Prize pool", face.pool),
    face.entries === 0 && html("p", "note to-come", "Prizes show once players have entered."),
    note && html("header", "", html("span", "aside", note), html("span", "aside", label)),
    html(
      "ul",
      "rows",
      ...rows.map(([places, prize]) => html("li", "", html("span", "places", places), line("prize", prize))),
    ),
  ]);
}

/** @param {Chip} chip @param {boolean} leaving */
function disc({ value, colour }, leaving) {
  const ring = { cx: 20, cy: 20 };
  const isPale = [1, 3, 5].every((at) => Number.parseInt(colour.slice(at, at + 2), 16) > 200);
  return html(
    "li",
    leaving ? "leaving" : "",
    svg(
      "svg",
      { viewBox: "0 0 40 40", class: isPale ? "pale" : undefined, "aria-hidden": "true" },
      svg("circle", { ...ring, r: 19, fill: colour, class: "rim" }),
      svg("circle", { ...ring, r: 16, pathLength: 12, class: "spots" }),
      svg("circle", { ...ring, r: 10, class: "inlay" }),
    ),
    value < 10_000 ? figure(value) : compact.format(value),
  );
}

/**
 * @param {HTMLElement} element
 * @param {Face} face
 * @param {Reading} reading
 */
function drawChips(element, face, { period }) {
  const last = (/** @type {Chip} */ chip) => chip.last_level ?? Infinity;
  const inPlay = face.chips.filter((chip) => last(chip) >= period.paying_level);
  const chips = isOver(face.timetable) ? [] : inPlay;
  const level = Math.min(...chips.map(last));
  const leaving = chips.filter((chip) => chip.last_level === level);
  const when = period.level > level ? "in this break" : `after level ${level}`;
  redraw(element, [chips, when], () => [
    html("ul", chips.length > 8 ? "many" : "", ...chips.map((c) => disc(c, leaving.includes(c)))),
    leaving.length &&
      html(
        "p",
        "colour-up",
        html("strong", "", `Colour up ${leaving.map((chip) => figure(chip.value)).join(" and ")}`),
        when,
      ),
  ]);
}

/** @param {HTMLElement} stage @returns {import("./tv.js").Show} */
export function mount(stage) {
  const [figures, prizes, calls, draw, chips] = ["figures", "prizes", "calls", "draw", "chips"].map(
    (name) => html("section", name),
  );
  const [heading, time, state, stakes] = ["heading", "time", "state", "stakes"].map((name) =>
    html("div", name),
  );
  const bar = html("span");
  const message = html("p", { class: "message", dir: "auto", role: "status" });
  const qr = html("figure", "players-link");
  stage.className = "clock";
  stage.append(
    figures,
    html("section", "dial", heading, time, html("div", "bar", bar), state, stakes),
    html("div", "boards", prizes, calls),
    draw,
    html("footer", "", chips, message, qr),
  );
  new ResizeObserver(() => fit(stage)).observe(stage);

  /** @type {Face} */
  let face;
  let called = NO_CALLS;
  /** @type {import("./chimes.js").Moment | undefined} */
  let before;
  let asking = 0;
  let lastTick = 0;

  /** @param {string} link @param {string} edition */
  async function keepCalls(link, edition) {
    const fetched = await fetchCalls(link);
    if (edition !== face.calls || !stage.isConnected) return;
    called = fetched ?? called;
    clearTimeout(asking);
    const wait = (fetched ? NAMES_FRESH_MS : RETRY_MS) * (0.5 + Math.random());
    asking = setTimeout(() => keepCalls(link, edition), wait);
    tick(lastTick);
  }

  /** @param {number} now */
  function tick(now) {
    lastTick = now;
    const { timetable } = face;
    const reading = readClock(timetable, now);
    const { period, left } = reading;
    const lists = listsAt(isOver(timetable) ? NO_CALLS : called, now);
    const [words, stateWords] = captions(timetable, reading, now);
    const over = isOver(timetable);
    const layout = {
      "data-phase": over ? "over" : timetable.phase,
      "data-kind": period.kind,
      "data-closing": timetable.phase === "running" && left <= 60_000,
      "data-state": Boolean(stateWords),
      "data-calls": lists.small.length > 0,
      "data-draw": lists.draw.length > 0,
      "data-message": Boolean(timetable.message),
    };
    const was = stage.cloneNode();
    if (!was.isEqualNode(set(stage, layout).cloneNode())) fit(stage);

    const game = face.day ? `Day ${face.day} · ${face.game}` : face.game;
    redrawFitted(heading, [words, game], () => [line("level", words), line("game", game)]);
    redrawFitted(time, countdown(left), () => [line("", countdown(left))]);
    bar.style.width = `${100 - (100 * left) / period.length_ms}%`;
    redrawFitted(state, stateWords, () => [stateWords && line("", stateWords)]);
    const posted = [period.kind, period.level, timetable.stakes[period.level], timetable.stakes[period.level + 1]];
    redrawFitted(stakes, over ? called.podium : posted, () =>
      over ? winnersOf(called.podium) : stakesOf(face, reading),
    );
    const facts = figuresOf(face, reading);
    redrawFitted(figures, facts, () => facts.map((each) => fact(...each)));
    drawPrizes(prizes, face, now);
    drawSmallBoard(calls, lists.small, Math.max(0, now - called.since));
    drawSeatDraw(draw, lists.draw, now);
    drawChips(chips, face, reading);
    redraw(message, timetable.message, () => [timetable.message]);
    message.classList.toggle("long", timetable.message.length > LONG_MESSAGE);

    const moment = { kind: period.kind, level: period.level, left, message: timetable.message };
    if (before) chime(before, moment, sound);
    before = moment;
    return reading.changesAt;
  }

  return {
    tick,
    show(view, link) {
      if (view.calls !== face?.calls) keepCalls(link, view.calls);
      face = view;
      redraw(qr, link, () => [
        html("figcaption", "", "Your seat, prizes and results"),
        html("img", { src: `/e/${link}/qr.svg`, alt: "A QR code for the players' page" }),
      ]);
    },
  };
}
