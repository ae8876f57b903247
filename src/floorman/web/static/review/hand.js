/** A hand's page: the names of the hands that were shown, in the page's language. */

import { handName } from "../table/hand-names.js";

for (const name of document.querySelectorAll("[data-hand-name]")) {
  name.textContent = handName(name.textContent ?? "");
}
