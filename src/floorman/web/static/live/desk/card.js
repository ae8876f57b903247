/** The card of the player at the desk. The server draws it, and its forms are sent from here. */

import { showLocalTimes } from "../../pages.js";
import { confirm } from "../../table/dialogs/dialog.js";
import { byId, fill, html } from "../../table/dom.js";
import { readAmount } from "../../table/typed-amount.js";
import { tell, warn } from "../toast.js";
import { clearSearch, find, focusSearch } from "./finder.js";
import { printReceipt, printsAtOnce } from "./printing.js";
import { atHome, currency, event, fetchPart, money, step } from "./room.js";

const CONFLICT = 409;
const FIRST_CONTROL = "form[data-step] :is(input, button), [data-walk-in] input:not([type=hidden])";

const card = byId("card");
/** @type {WeakSet<HTMLFormElement>} */
const edited = new WeakSet();
let latest = 0;
let sending = false;

const member = () => Number(card.dataset.member);

/** @param {Promise<HTMLElement>} fetching Dropped if the desk has moved on meanwhile. */
async function show(fetching) {
  const asked = ++latest;
  const fresh = await fetching;
  if (asked !== latest) return;
  card.dataset.member = fresh.dataset.member;
  fill(card, ...fresh.childNodes);
  showLocalTimes();
  focusCard();
}

/** Not on a rebuy or an add-on when both are on sale: a hasty Enter might sell the wrong one. */
function focusCard() {
  const isPlain = card.querySelectorAll("form[data-step]").length < 2;
  const first = (isPlain && card.querySelector(FIRST_CONTROL)) || card.querySelector(".counter");
  if (first instanceof HTMLElement) first.focus();
}

/** @param {string} query `player=12`, or `new=Ann` */
export function openCard(query) {
  fill(card);
  return show(fetchPart("#card", `/live/${event}/desk?${query}`)).catch(warn);
}

export function nextPlayer() {
  latest++;
  fill(card);
  clearSearch();
  if (!atHome) focusSearch();
}

/**
 * @param {string} name
 * @param {{type: string, member: number, [field: string]: unknown}} command
 * @param {number} [change]
 */
export async function sell(name, command, change = 0) {
  const made = await step(command);
  nextPlayer();
  const found = await find(atHome ? "" : `#${command.member}`).catch(() => []);
  const seat = found.find((row) => row.member === command.member)?.status;
  const what = { rebuy: "Rebuy", add_on: "Add-on" }[String(command.extra)] ?? seat ?? "Entered";
  const print = () => printReceipt(made).catch(warn);
  const news = `${name}: ${what}.${change ? `\nChange: ${money(change)}` : ""}`;
  tell(news, atHome ? undefined : ["Print", print]);
  if (printsAtOnce()) await print();
}

/**
 * Throws if the cash given cannot be read, or is too little.
 * @param {HTMLFormElement} form
 */
function changeDue(form) {
  const typed = form.given?.value.trim();
  if (!typed) return 0;
  const { readings, problem } = readAmount(typed, currency);
  if (readings.length !== 1) throw new Error(problem || "Write it without the separator");
  const change = readings[0] - Number(form.dataset.amount);
  if (change < 0) throw new Error(`${money(-change)} short`);
  return change;
}

/**
 * @param {HTMLFormElement} form
 * @param {string} paidBy
 */
async function takeStep(form, paidBy) {
  const { step: type = "", extra, amount } = form.dataset;
  const name = card.querySelector("h2")?.textContent ?? "";
  if (type === "identify") {
    await step({ type, member: member() });
    tell(`${name}: identity checked. ${card.querySelector(".badge")?.textContent}.`);
    return nextPlayer();
  }
  const typed = new FormData(form);
  const [table, seat, stack] = ["table", "seat", "stack"].map((field) => Number(typed.get(field)));
  if (!table !== !seat) throw new Error("Give both the table and the seat, or neither.");
  const own = extra ? { extra, stack } : { place: table ? [table, seat - 1] : null };
  const command = { type, member: member(), amount: Number(amount), form: paidBy, ...own };
  await sell(name, command, paidBy === "cash" ? changeDue(form) : 0);
}

/**
 * One of the member's panels, or the form for a walk-in. Each leads back to the card.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 */
async function saveFile(form, submitter) {
  const isWalkIn = "walkIn" in form.dataset;
  try {
    await show(fetchPart("#card", form.action, new FormData(form, submitter)));
  } catch (problem) {
    const isNamesake = problem instanceof Error && problem.cause === CONFLICT;
    if (isNamesake) form.querySelector("[data-namesake]")?.removeAttribute("hidden");
    throw problem;
  }
  if (isWalkIn) return;
  card.querySelector(".file")?.setAttribute("open", "");
  tell("That is recorded.");
}

/**
 * Each panel is a form of its own, and the card is drawn afresh after any of them.
 * @param {HTMLFormElement} sent
 */
function otherEditedPanels(sent) {
  return [...card.querySelectorAll("form")].filter((form) => form !== sent && edited.has(form));
}

/** @param {SubmitEvent} submit */
async function send(submit) {
  const form = submit.target;
  if (!(form instanceof HTMLFormElement)) return;
  if (form.action.endsWith("/view")) {
    form.target = "_blank";
    return;
  }
  submit.preventDefault();
  submit.stopPropagation();
  if (sending || (form.dataset.confirm && !window.confirm(form.dataset.confirm))) return;
  sending = true;
  for (const fault of card.querySelectorAll("form > .fault")) fault.remove();
  let atFault = form;
  try {
    for (atFault of otherEditedPanels(form)) {
      await fetchPart("#card", atFault.action, new FormData(atFault));
      edited.delete(atFault);
    }
    atFault = form;
    if (form.dataset.step) await takeStep(form, submit.submitter?.getAttribute("value") ?? "");
    else await saveFile(form, submit.submitter);
  } catch (problem) {
    const reason = /** @type {Error} */ (problem).message;
    atFault.closest(".file")?.setAttribute("open", "");
    const fault = atFault.appendChild(html("p", { class: "fault", role: "alert" }, reason));
    fault.scrollIntoView({ block: "nearest" });
  } finally {
    sending = false;
  }
}

async function withdraw() {
  const leaving = member();
  if (!(await confirm("Withdraw them?", "What they paid is then owed back.", "Withdraw"))) return;
  await step({ type: "withdraw", member: leaving });
  await openCard(`player=${leaving}`);
}

card.addEventListener("submit", send);
card.addEventListener("input", ({ target }) => {
  const panel = target instanceof Element && target.closest(".file form");
  if (panel instanceof HTMLFormElement) edited.add(panel);
  if (!(target instanceof HTMLInputElement && target.name === "given" && target.form)) return;
  try {
    target.form.change.value = target.value && `Change ${money(changeDue(target.form))}`;
  } catch (problem) {
    target.form.change.value = /** @type {Error} */ (problem).message;
  }
});
card.addEventListener("click", (click) => {
  const asked = click.target instanceof HTMLElement ? click.target.dataset : {};
  if ("withdraw" in asked) withdraw().catch(warn);
  if (!asked.print) return;
  click.preventDefault();
  printReceipt(Number(asked.print)).catch(warn);
});
focusCard();
