/** @import { Terms } from "../wire.js" */
/** @import { Range } from "./sizes.js" */

import { formatAmount, plainAmount } from "../amounts.js";
import { button, fill, html, set } from "../dom.js";
import { readAmount } from "../typed-amount.js";
import { _ } from "../words.js";
import { amountAt, nearestLegal, positionOf } from "./sizes.js";

const SLIDER_STEPS = 200;

/** Chooses an amount in a range: by quick sizes, by slider, or by typing. */
export class Sizer {
  #onChange;
  /** @type {Range} */
  #range = { least: 0, most: 0, unit: 1 };
  /** @type {Pick<Terms, "symbol" | "decimals" | "big_blind">} */
  #terms = { symbol: "", decimals: 0, big_blind: 1 };
  #quick = html("div", "quick-sizes");
  #doubt = html("div", { class: "doubt", role: "status" });
  #slider = html("input", { type: "range", min: 0, max: SLIDER_STEPS });
  field = html("input", { type: "text", inputmode: "decimal", autocomplete: "off", maxlength: 24 });
  element;
  /** @type {number | undefined} Undefined while what is typed cannot be used. */
  amount;

  /**
   * @param {string} label
   * @param {() => void} onChange
   */
  constructor(label, onChange) {
    this.#onChange = onChange;
    set(this.field, { "aria-label": label });
    set(this.#slider, { "aria-label": _("Slider") });
    const less = set(
      button("−", () => this.step(-1), "step"),
      { "aria-label": _("One big blind less") },
    );
    const more = set(
      button("+", () => this.step(1), "step"),
      { "aria-label": _("One big blind more") },
    );
    this.element = html(
      "div",
      "sizer",
      this.#doubt,
      this.#quick,
      html("div", "sizer-row", less, this.#slider, more, this.field),
    );
    this.#slider.addEventListener("input", () =>
      this.#choose(amountAt(this.#slider.valueAsNumber / SLIDER_STEPS, this.#range)),
    );
    // One notch of a curved slider may round back to the same amount, so keys step by blinds.
    this.#slider.addEventListener("keydown", (event) => {
      if (!event.key.startsWith("Arrow")) return;
      event.preventDefault();
      this.step(event.key === "ArrowUp" || event.key === "ArrowRight" ? 1 : -1);
    });
    this.field.addEventListener("focus", () => this.field.select());
    this.field.addEventListener("input", () => this.#read());
  }

  /**
   * @param {Range} range
   * @param {Terms} terms
   * @param {[label: string, amount: number][]} sizes
   * @param {number} amount
   */
  offer(range, terms, sizes, amount) {
    this.#range = range;
    this.#terms = terms;
    const digits = String(range.slideTo ?? range.most).length + Math.sign(terms.decimals);
    this.field.style.setProperty("--digits", String(digits));
    fill(
      this.#quick,
      ...sizes.map(([label, size]) =>
        set(
          button(label, () => this.#choose(size), "quick"),
          { value: size },
        ),
      ),
    );
    this.#choose(amount);
  }

  /** @param {number} direction */
  step(direction) {
    const from = this.amount ?? this.#range.least;
    this.#choose(nearestLegal(from + direction * this.#terms.big_blind, this.#range));
  }

  /** @param {number} index */
  pickQuickSize(index) {
    this.#quick.querySelectorAll("button")[index]?.click();
  }

  /** @param {number} amount */
  #choose(amount) {
    this.field.value = plainAmount(amount, this.#terms.decimals);
    this.#settle(amount);
  }

  #read() {
    const money = (/** @type {number} */ amount) => formatAmount(amount, this.#terms);
    const { readings, problem } = readAmount(this.field.value, this.#terms);
    const { least, most, unit } = this.#range;
    const [amount] = readings;
    /** @type {(words: string, ...offers: number[]) => void} */
    const ask = (words, ...offers) => {
      const legal = new Set(offers.map((offer) => nearestLegal(offer, this.#range)));
      const take = (/** @type {number} */ offer) => {
        this.#choose(offer);
        // The button has gone, and the field would bring up a phone's keyboard.
        this.#slider.focus();
      };
      this.#settle(
        undefined,
        html("span", "", words),
        ...[...legal].map((offer) => button(money(offer), () => take(offer), "quick")),
      );
    };
    if (readings.length > 1) ask(_("Which do you mean?"), ...readings);
    else if (problem) ask(problem);
    else if (amount < least) ask(_("The least is"), least);
    else if (amount > most) ask(_("The most is"), most);
    else if (amount % unit && amount !== most)
      ask(_("Chips come in {amount}s. Use", { amount: money(unit) }), amount);
    else this.#settle(amount);
  }

  /**
   * @param {number | undefined} amount
   * @param {Node[]} doubt
   */
  #settle(amount, ...doubt) {
    this.amount = amount;
    fill(this.#doubt, ...doubt);
    set(this.field, { "aria-invalid": String(amount === undefined) });
    for (const quick of this.#quick.querySelectorAll("button")) {
      quick.classList.toggle("chosen", Number(quick.value) === amount);
    }
    if (amount !== undefined) {
      const position = positionOf(amount, this.#range);
      this.#slider.valueAsNumber = Math.round(position * SLIDER_STEPS);
      this.#slider.style.setProperty("--filled", `${position * 100}%`);
      set(this.#slider, { "aria-valuetext": formatAmount(amount, this.#terms) });
    }
    this.#onChange();
  }
}
