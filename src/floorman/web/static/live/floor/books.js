/** The to-do cards that lead to the desk, the payouts and the log. */

/** @import { Card } from "./task.js" */

import { button } from "../../table/dom.js";
import { openDeal } from "./deal.js";
import { atHome, counted, isUnderWay, may, money, path, view } from "./event.js";
import { goTo } from "./forms.js";
import { card } from "./task.js";

/** @param {string} line */
const whoPaysWhom = (line) =>
  card("Settle up", [line], () => [goTo("Who pays whom", `${path}/payouts`, "button primary")]);

export const ofClosedBooks = () =>
  atHome ? whoPaysWhom("The books are closed.") : card("The books are closed", []);

/** @returns {Card[]} */
export function ofTheBooks() {
  const payouts = (/** @type {string} */ label) =>
    (may("cash") || may("manage")) && goTo(label, `${path}/payouts`, "button primary");
  const over = !isUnderWay();
  const fewLeft = view.prizes_to_deal > 0 && view.left <= view.places_paid && may("floor");
  return [
    view.overpaid > 0 &&
      card(
        "Money has been overpaid",
        [`${money(view.overpaid)} is to be taken back or written off.`],
        () => [payouts("Go to payouts"), goTo("See the log", `${path}/log`, "button")],
        { look: "urgent" },
      ),
    view.lapsed > 0 &&
      card(
        "Steps have lapsed",
        [`An undo left ${counted(view.lapsed, "later step")} without effect.`],
        () => [goTo("See them in the log", `${path}/log?only=lapsed`, "button")],
        { look: "calm" },
      ),
    view.flights_due > 0 &&
      !over &&
      card(
        "Waiting for flights",
        [`The books of ${counted(view.flights_due, "flight")} are still open. Enter players there.`],
        undefined,
        { look: "calm" },
      ),
    view.stage === "registering" &&
      !view.flights_due &&
      view.left < 2 &&
      card("Enter the players", ["Then start the clock."], () => [
        may("cash") && goTo("Go to the desk", `${path}/desk`, "button primary"),
      ]),
    fewLeft &&
      card("Everyone left is paid", [], () => [button("Make a deal…", openDeal)], { look: "calm" }),
    over && atHome && whoPaysWhom("Close the books there once the result is agreed."),
    over &&
      !atHome &&
      card(
        "Close the books",
        [
          view.stage === "bagged"
            ? "That sends the stacks and the pool to the final."
            : "Pay what is owed first.",
        ],
        () => [payouts("Pay out and close")],
      ),
  ];
}
