/** An action chosen before one's turn. */

/** @import { HandView } from "../wire.js" */

/** @typedef {"fold" | "check" | "call" | "check_or_fold"} Plan */
/** @typedef {{plan: Plan, hand: number, street: string, bet: number}} Preselection */

/**
 * A choice lasts for its street and its bet. Only "check or fold" names what to do about a new bet.
 * @param {Preselection} chosen
 * @param {HandView} hand
 */
export function stillStands(chosen, hand) {
  const sameStreet = chosen.hand === hand.number && chosen.street === hand.street;
  return sameStreet && (chosen.bet === hand.bet || chosen.plan === "check_or_fold");
}

/**
 * @param {Plan} plan
 * @param {number} call
 * @returns {"fold" | "check" | "call" | undefined}
 */
export function actionFor(plan, call) {
  if (!call) return "check";
  if (plan === "check") return undefined;
  return plan === "call" ? "call" : "fold";
}
