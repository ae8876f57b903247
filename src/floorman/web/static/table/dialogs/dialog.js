/** Modal dialogs, and the parts they are built from. */

/** @import { Child } from "../dom.js" */
/** @import { LiveTable } from "../live-table.js" */
/** @import { Command } from "../wire.js" */

import { button, html, set } from "../dom.js";
import { iconButton } from "../icons.js";
import { _ } from "../words.js";

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function openDialog(title, ...content) {
  const dialog = html("dialog", { class: "table-dialog", "aria-label": title });
  const heading = html(
    "header",
    "",
    html("h2", { "data-own-turn": _("Your turn") }, title),
    iconButton("close", _("Close"), () => dialog.close()),
  );
  dialog.append(html("div", "dialog-body", heading, ...content));
  dialog.addEventListener("close", () => {
    dialog.remove();
    // What opened it may have gone meanwhile.
    if (!document.activeElement?.matches("body, .unused")) return;
    /** @type {HTMLElement | null} */ (document.querySelector(".front .choices"))?.focus();
  });
  dialog.addEventListener("mousedown", (event) => {
    if (event.target === dialog) dialog.close();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * A form that stays open, with what was typed, until `submit` has no problem to report.
 * @param {string} title
 * @param {Child[]} content
 * @param {string} verb
 * @param {() => Promise<string> | string} submit
 * @param {string} [look]
 */
export function openForm(title, content, verb, submit, look = "primary") {
  const problem = html("p", { class: "dialog-problem", role: "alert" });
  const go = html("button", `button ${look}`, verb);
  const form = html(
    "form",
    "",
    ...content,
    html(
      "footer",
      "",
      problem,
      button(_("Cancel"), () => dialog.close()),
      go,
    ),
  );
  const dialog = openDialog(title, form);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    // A button that is really disabled drops the focus.
    if (go.hasAttribute("aria-disabled")) return;
    set(go, { "aria-disabled": "true" });
    problem.textContent = "";
    problem.textContent = await submit();
    set(go, { "aria-disabled": undefined });
    if (!problem.textContent) dialog.close("done");
  });
  return dialog;
}

/**
 * @param {string} title
 * @param {string} consequence
 * @param {string} verb
 * @returns {Promise<boolean>}
 */
export function confirm(title, consequence, verb) {
  const dialog = openForm(title, [html("p", "", consequence)], verb, () => "", "danger");
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "done")),
  );
}

/**
 * A decision of the floor, with a reason that the whole table sees.
 * @param {LiveTable} table
 * @param {string} title
 * @param {string} consequence
 * @param {string} verb
 * @param {() => Command} command
 * @param {Child[]} fields
 */
export function openRuling(table, title, consequence, verb, command, ...fields) {
  const why = html("input", { type: "text", maxlength: 200 });
  const content = [
    html("p", "", consequence),
    ...fields,
    field(_("Reason"), why, _("Optional. Everyone sees it.")),
  ];
  openForm(
    title,
    content,
    verb,
    () => table.ask({ ...command(), why: why.value.trim() }),
    "danger",
  );
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export function field(label, control, hint) {
  return html(
    "label",
    "dialog-field",
    html("span", "", label),
    control,
    hint && html("small", "", hint),
  );
}

/**
 * @param {[value: string | number, label: string][]} options
 * @param {string} [chosen]
 */
export function select(options, chosen) {
  return html(
    "select",
    {},
    ...options.map(([value, label]) =>
      html("option", { value, selected: value === chosen }, label),
    ),
  );
}

/**
 * @param {string} label
 * @param {boolean} on
 * @param {(on: boolean) => unknown} onChange Gives false, in time, to put the switch back.
 */
export function toggle(label, on, onChange) {
  const input = html("input", { type: "checkbox", role: "switch", checked: on });
  input.addEventListener("change", async () => {
    const wanted = input.checked;
    if ((await onChange(wanted)) === false) input.checked = !wanted;
  });
  return html("label", "menu-row", html("span", "", label), input);
}

/**
 * @param {string} label
 * @param {() => unknown} onPick
 * @param {string} [look]
 */
export function item(label, onPick, look = "") {
  const pick = () => {
    closeDialogs();
    onPick();
  };
  return button(label, pick, `menu-row ${look}`);
}

/**
 * @param {string} label
 * @param {string} href
 */
export function link(label, href) {
  return html("a", { class: "menu-row", href, target: "_blank" }, label);
}

/**
 * @param {string} title
 * @param {Child[]} rows
 */
export function group(title, ...rows) {
  return (
    rows.some(Boolean) &&
    html("section", "menu-group", title && html("h3", "", title), html("div", "", ...rows))
  );
}
