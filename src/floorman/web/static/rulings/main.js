// The ruling follows the facts as they are tapped in. The room works it out, not this script.

import { byId, fill, html } from "../table/dom.js";
import { offerCards } from "./cards.js";
import { runClock } from "./clock.js";
import { offerSeats } from "./seats.js";
import { offerTaps } from "./tapping.js";

const facts = /** @type {HTMLFormElement} */ (byId("facts"));
const recording = document.getElementById("recording");
let latest = 0;

async function ask() {
  const asked = ++latest;
  const given = [...new FormData(facts)].map(([name, value]) => [name, String(value)]);
  const address = `${location.pathname}?${new URLSearchParams(given.filter(([, value]) => value))}`;
  recording?.setAttribute("action", `${address}#recording`);
  byId("answer").setAttribute("aria-busy", "true");
  const text = await fetch(address)
    .then((response) => response.text())
    .catch(() => "");
  if (asked !== latest) return;
  const page = new DOMParser().parseFromString(text, "text/html");
  for (const id of ["answer", "working"]) {
    fill(byId(id), ...(page.getElementById(id)?.childNodes ?? []));
  }
  if (!page.getElementById("answer")) {
    fill(byId("answer"), html("p", "fault", "The room did not answer. Reload to ask again."));
  }
  byId("answer").removeAttribute("aria-busy");
  facts.dispatchEvent(new Event("ruled"));
  history.replaceState(null, "", address);
}

byId("work-out").hidden = true;
facts.addEventListener("input", ask);
facts.addEventListener("submit", (event) => {
  if (event.submitter?.id !== "work-out") return;
  event.preventDefault();
  ask();
});
offerTaps(facts);
offerCards(facts);
if (document.getElementById("seats")) offerSeats(byId("seats"));
if (document.getElementById("timer")) runClock(facts);
