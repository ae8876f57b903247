/** The parts of the floor's dialogs. A dialog is built once, so a new view never touches it. */

/** @import { Child } from "../../table/dom.js" */
/** @import { Currency } from "../../table/wire.js" */
/** @import { Command } from "./view.js" */

import { formatAmount } from "../../table/amounts.js";
import { field, openForm } from "../../table/dialogs/dialog.js";
import { html } from "../../table/dom.js";
import { readAmount } from "../../table/typed-amount.js";
import { CHIPS, take } from "./event.js";

/** @param {unknown} error */
export const reasonOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * It stays open, with the reason, if `command` throws or the room refuses it.
 * @param {string} title
 * @param {Child[]} content
 * @param {string} verb
 * @param {() => Command | Promise<Command>} command
 * @param {string} [look]
 */
export function openStep(title, content, verb, command, look) {
  const submit = async () => take(await command());
  return openForm(title, content, verb, () => submit().then(() => "", reasonOf), look);
}

/**
 * `read` gives 0 for an empty field, and throws for what is not one amount.
 * @param {string} label
 * @param {{currency?: Currency, hint?: string, value?: number, required?: boolean}} [options]
 */
export function amountField(label, { currency = CHIPS, hint, value, required } = {}) {
  const inputmode = currency.decimals ? "decimal" : "numeric";
  const input = html("input", { type: "text", inputmode, autocomplete: "off", value, required });
  function read() {
    if (!input.value.trim()) return 0;
    const { readings, problem } = readAmount(input.value, currency);
    if (readings.length === 1) return readings[0];
    const either = readings.map((reading) => formatAmount(reading, currency)).join(" or ");
    throw new Error(`${label}: ${problem || `that could be ${either}`}.`);
  }
  return { element: field(label, input, hint), input, read };
}

export function reasonField() {
  const input = html("input", {
    type: "text",
    maxlength: 200,
    required: true,
    autocomplete: "off",
  });
  return {
    element: field("Reason", input, "It goes in the log with your name."),
    read: () => input.value.trim(),
  };
}

let groups = 0;

/**
 * @param {"radio" | "checkbox"} type
 * @param {string} legend
 * @param {[value: string | number, label: string][]} options
 * @param {string | number} [chosen]
 */
export function choices(type, legend, options, chosen) {
  const name = `choice-${groups++}`;
  const inputs = options.map(([value]) =>
    html("input", { type, name, value, checked: value === chosen, required: type === "radio" }),
  );
  const labels = options.map(([, label], index) =>
    html("label", "choice", inputs[index], html("bdi", "", label)),
  );
  const element = html(
    "fieldset",
    "field",
    html("legend", "", legend),
    html("div", "choices", ...labels),
  );
  const read = () =>
    inputs.filter((input) => input.checked && !input.disabled).map((input) => input.value);
  return { element, inputs, read };
}

/** @param {string} label @param {string} href @param {string} [look] */
export const goTo = (label, href, look = "menu-row") => html("a", { class: look, href }, label);

/** @param {string} text */
export const note = (text) => html("p", "small muted", text);
