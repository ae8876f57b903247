/** At home: the group's friends, each entered with one tap. */

import { button, byId, html, redraw } from "../../table/dom.js";
import { warn } from "../toast.js";
import { openCard, sell } from "./card.js";
import { find } from "./finder.js";
import { event, fetchPart, price } from "./room.js";

/** @import { Found } from "./finder.js" */

/** @param {string} name */
async function addFriend(name) {
  const token = document.querySelector("meta[name=csrf-token]")?.getAttribute("content") ?? "";
  const fields = new URLSearchParams({ name, csrf_token: token });
  return Number((await fetchPart("#card", `/live/${event}/desk/friends`, fields)).dataset.member);
}

/** @param {Found} friend */
export async function pickFriend(friend) {
  if (friend.status) return openCard(`player=${friend.member}`);
  const member = friend.member || (await addFriend(friend.name));
  const form = document.querySelector("[name=friends_pay]:checked")?.getAttribute("value");
  await sell(friend.name, { type: "enter", member, amount: price, form: form ?? "balance" });
}

export async function showFriends() {
  const friends = await find("");
  redraw(byId("friends"), friends, () =>
    friends.map((friend) =>
      button(
        html("span", "", html("bdi", "", friend.name), html("span", "hint", friend.status)),
        () => pickFriend(friend).catch(warn),
        `button friend ${friend.status && "entered"}`,
      ),
    ),
  );
}
