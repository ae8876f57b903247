import { html, set } from "../dom.js";

const DISARMED_MS = 450;

/** A button that ignores a press aimed at what stood there a moment ago. */
export class GuardedButton {
  element = html("button", { type: "button" });
  #meaning = "";
  #timer = 0;
  /** False once the meaning changes under a finger that is already down. */
  #pressIsCurrent = true;
  /** @type {(() => unknown) | undefined} */
  #onPress;

  constructor() {
    this.element.addEventListener("pointerdown", () => {
      this.#pressIsCurrent = !this.#timer;
    });
    // Enter repeats while it is held, and would press whatever came next.
    this.element.addEventListener("keydown", (event) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    });
    this.element.addEventListener("click", (event) => {
      // A click from a keyboard or a screen reader has no detail, and no finger.
      if (this.#pressIsCurrent || event.detail === 0) this.press();
    });
  }

  /**
   * @param {string} meaning
   * @param {(() => unknown) | undefined} onPress Left out when there is nothing to do.
   */
  mean(meaning, onPress) {
    this.#onPress = onPress;
    if (meaning !== this.#meaning) this.disarm();
    this.#meaning = meaning;
    this.#show();
  }

  disarm() {
    clearTimeout(this.#timer);
    this.#pressIsCurrent = false;
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      this.#show();
    }, DISARMED_MS);
    this.#show();
  }

  press() {
    if (!this.#timer) this.#onPress?.();
  }

  #show() {
    set(this.element, { "aria-disabled": this.#timer || !this.#onPress ? "true" : undefined });
  }
}
