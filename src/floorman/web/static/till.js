// A shift's page: the count adds itself up as it is typed.

import { formatAmount } from "./table/amounts.js";
import { byId } from "./table/dom.js";
import { readAmount } from "./table/typed-amount.js";

/** @param {HTMLFormElement} form */
function addUp(form) {
  const currency = { symbol: form.dataset.symbol ?? "", decimals: Number(form.dataset.decimals) };
  const typed = new FormData(form);
  const { readings } = readAmount(String(typed.get("coins") || "0"), currency);
  let counted = readings[0];
  for (const note of String(typed.get("notes")).split(" ")) {
    counted += Number(note) * Number(typed.get(`of_${note}`));
  }
  const off = counted - Number(typed.get("expected"));
  const verdict = off
    ? `${formatAmount(Math.abs(off), currency)} ${off > 0 ? "over" : "short"}`
    : "right";
  form.sum.value =
    readings.length === 1 ? `Counted ${formatAmount(counted, currency)}: ${verdict}` : "";
}

const count = document.getElementById("count");
if (count instanceof HTMLFormElement) count.addEventListener("input", () => addUp(count));
byId("print").addEventListener("click", () => window.print());
