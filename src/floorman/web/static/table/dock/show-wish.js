/** @import { LiveTable } from "../live-table.js" */
/** @import { Command } from "../wire.js" */

/** The wish to show one hand if it wins (HND-19). Nothing is sent before the hand is over. */
export class ShowWish {
  /** @type {number | undefined} The hand in which the viewer may make it now. */
  openIn;
  made = false;

  toggle() {
    this.made = this.openIn !== undefined && !this.made;
  }

  /**
   * @param {Pick<LiveTable, "view" | "you" | "mySeat" | "calledOff">} table
   * @returns {Command | undefined} What grants the wish, once.
   */
  follow({ view: { hand }, you, mySeat, calledOff }) {
    const wished = this.made && hand?.number === this.openIn;
    const cards = (you.cards ?? []).filter((card) => !mySeat?.cards?.includes(card));
    const live = ["playing", "all_in"].includes(mySeat?.state ?? "") && cards.length > 0;
    this.openIn = live && !hand?.over ? hand?.number : undefined;
    this.made = wished && this.openIn !== undefined;
    const won = hand?.over && !calledOff && hand.wins?.some(({ seat }) => seat === you.seat);
    if (!wished || !won || !you.may_show || !cards.length) return undefined;
    return { type: "show", hand: hand.number, cards };
  }
}
