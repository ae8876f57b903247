/** Printing a receipt, and reversing a wrong one. */

import { sendStep } from "../live/steps.js";
import { field, openForm } from "../table/dialogs/dialog.js";
import { byId, html } from "../table/dom.js";

byId("print").addEventListener("click", () => window.print());

document.getElementById("reverse")?.addEventListener("click", () => {
  const { game, step } = byId("reverse").dataset;
  const why = html("input", { maxlength: 200, required: true, autocomplete: "off" });
  const content = [
    html("p", "", "A new entry takes the money back the way it came. Both stay in the log."),
    field("Reason", why),
  ];
  async function reverse() {
    const command = { type: "reverse", step: Number(step), why: why.value.trim() };
    try {
      const answer = await sendStep(`/api/cash-floor/${game}/steps`, command);
      location.assign(`/cash-floor/${game}/receipt/${answer.step}`);
      return "";
    } catch (problem) {
      return /** @type {Error} */ (problem).message;
    }
  }
  openForm("Reverse this receipt", content, "Reverse it", reverse, "danger");
  why.focus();
});
