/** The desk's event, and its ways to reach the room. */

import { formatAmount } from "../../table/amounts.js";
import { byId } from "../../table/dom.js";
import { sendStep } from "../steps.js";

const facts = byId("desk").dataset;

export const event = Number(facts.event);
export const atHome = "home" in facts;
export const price = Number(facts.price);
export const currency = { symbol: facts.symbol ?? "", decimals: Number(facts.decimals) };

/** @param {number} amount */
export const money = (amount) => formatAmount(amount, currency);

/** @param {{type: string, [field: string]: unknown}} command */
export async function step(command) {
  return Number((await sendStep(`/api/live/${event}/steps`, command)).step);
}

/**
 * @param {string} address
 * @param {RequestInit} [request]
 */
export function reach(address, request) {
  return fetch(address, request).catch(() => {
    throw new Error("The room cannot be reached. Try again.");
  });
}

/**
 * One part of a page. If the page is a refusal, this throws its reason.
 * @param {string} selector
 * @param {string} address
 * @param {FormData | URLSearchParams} [body] Makes it a POST.
 */
export async function fetchPart(selector, address, body) {
  const response = await reach(address, body && { method: "POST", body });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const part = page.querySelector(selector);
  if (response.ok && part instanceof HTMLElement) return part;
  const reason = page.querySelector("main [role=alert]")?.textContent;
  throw new Error(reason ?? "Reload the page, and sign in if it asks.", { cause: response.status });
}
