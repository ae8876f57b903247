/** Under the table: three buttons that never move, and above them the sizer or the notices. */

/** @import { LiveTable } from "../live-table.js" */
/** @import { Command, HandView, Options } from "../wire.js" */
/** @import { Plan, Preselection } from "./preselection.js" */

import { confirm } from "../dialogs/dialog.js";
import { html, redraw, set } from "../dom.js";
import { gameOf } from "../game.js";
import { handName } from "../hand-names.js";
import { countdown } from "../server-time.js";
import { _ } from "../words.js";
import { Discards } from "./discards.js";
import { GuardedButton } from "./guarded-button.js";
import { NoticeBoard } from "./notice-board.js";
import { noticesFor } from "./notices.js";
import { actionFor, stillStands } from "./preselection.js";
import { seatChoices } from "./seat-choices.js";
import { ShowSwitch } from "./show-switch.js";
import { Sizer } from "./sizer.js";
import { quickSizes } from "./sizes.js";

/**
 * @typedef {object} Choice
 * @property {string} label
 * @property {(() => unknown) | undefined} onPress
 * @property {string} [detail]
 * @property {string} [look]
 * @property {string} [meaning] What pressing commits to, if not the label and detail.
 * @property {boolean} [chosen]
 */

const KEYS = ["f", "c", "r"];

export class Dock {
  #table;
  #onChange;
  #buttons = KEYS.map(() => new GuardedButton());
  #sizer = new Sizer(_("Amount"), () => this.#drawButtons());
  /** Takes the focus from a control that goes. Enter does nothing here, and Tab finds the buttons. */
  #choices = html(
    "div",
    { class: "choices", role: "group", "aria-label": _("Your actions"), tabindex: -1 },
    ...this.#buttons.map((button) => button.element),
  );
  #notices;
  #discards;
  #status = html("p", "dock-status");
  /** @type {Preselection | undefined} */
  #preselected;
  #sizedTurn = "";
  #answeredTurn = "";
  /** Fills the idle space with the end of the log, which a small screen hides. */
  recentLines = html("div", { class: "recent-lines", "aria-hidden": "true" });
  showSwitch;
  element;

  /**
   * @param {LiveTable} table
   * @param {() => void} onChange Called when the viewer's turn is answered, or comes back.
   */
  constructor(table, onChange) {
    this.#table = table;
    this.#onChange = onChange;
    this.#notices = new NoticeBoard(table);
    this.#discards = new Discards(table);
    this.showSwitch = new ShowSwitch(table);
    this.element = html(
      "section",
      { class: "dock", "aria-label": _("Your actions") },
      this.#status,
      this.#notices.element,
      this.recentLines,
      this.#sizer.element,
      this.#discards.element,
      this.#choices,
    );
    this.#sizer.field.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.repeat && this.toAct) this.#buttons[2].press();
      if (event.key === "Escape") this.focus();
    });
  }

  get turn() {
    const { hand } = this.#table.view;
    return `${hand?.number}/${hand?.turn}`;
  }

  get toAct() {
    const { options, may_draw } = this.#table.you;
    return Boolean(options || may_draw) && this.#answeredTurn !== this.turn;
  }

  focus() {
    this.#choices.focus({ preventScroll: true });
  }

  draw() {
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    const inRow = this.#choices.contains(focused);
    const ours = this.element.contains(focused) || focused === this.showSwitch.element;
    this.#drawParts();
    if (ours && (inRow ? focused.classList.contains("unused") : !focused.offsetParent))
      this.focus();
  }

  #drawParts() {
    const { view, you, mySeat } = this.#table;
    const { hand } = view;
    if (this.#preselected && !(hand && stillStands(this.#preselected, hand)))
      this.#preselected = undefined;
    if (hand && you.options && this.toAct && this.#preselected) {
      const action = actionFor(this.#preselected.plan, you.options.call);
      this.#preselected = undefined;
      if (action) this.#act(hand, action);
    }
    const { call = 0, min_raise_to: least = 0, max_raise_to: most = 0 } = you.options ?? {};
    const { limit, big_blind } = gameOf(view);
    const fixed = limit === "fixed_limit";
    if (hand && this.toAct && this.#sizedTurn !== `${this.turn} ${least} ${most}`) {
      this.#sizedTurn = `${this.turn} ${least} ${most}`;
      const range = { least, most, unit: view.terms.unit };
      const allIn = most === (mySeat?.stack ?? 0) + (mySeat?.bet ?? 0);
      const sizes = fixed
        ? [least, most].map(
            (size) => /** @type {[string, number]} */ ([this.#table.money(size), size]),
          )
        : quickSizes(hand, call, range, allIn);
      this.#sizer.offer(range, { ...view.terms, big_blind }, sizes, least);
    }
    this.#sizer.element.hidden = !this.toAct || least === most;
    this.#sizer.element.classList.toggle("two-sizes", fixed);
    this.#discards.draw(this.toAct && Boolean(you.may_draw));
    this.element.classList.toggle("drawing", !this.#discards.element.hidden);
    this.element.classList.toggle("to-act", this.toAct);
    this.element.classList.toggle("sizing", !this.#sizer.element.hidden);
    this.#notices.draw([...noticesFor(this.#table)]);
    this.showSwitch.draw();
    this.#drawStatus();
    this.#drawButtons();
  }

  /** For when the table comes forward under the viewer's thumb. */
  disarm() {
    for (const button of this.#buttons) button.disarm();
    this.#notices.disarm();
    this.showSwitch.disarm();
  }

  /**
   * @param {string} key
   * @returns {boolean} Whether it meant something.
   */
  pressKey(key) {
    if (!this.toAct) return false;
    const sizing = !this.#sizer.element.hidden;
    const sliding = sizing && gameOf(this.#table.view).limit !== "fixed_limit";
    const { may_draw, cards } = this.#table.you;
    const card = may_draw && cards?.[Number(key) - 1];
    if (KEYS.includes(key)) this.#buttons[KEYS.indexOf(key)].press();
    else if (card) this.#table.markDiscard(card);
    else if (sliding && key === "a") this.#sizer.field.focus();
    else if (sizing && /^[1-5]$/.test(key)) this.#sizer.pickQuickSize(Number(key) - 1);
    else if (sliding && /^arrow(up|down)$/.test(key)) this.#sizer.step(key === "arrowup" ? 1 : -1);
    else return false;
    return true;
  }

  #drawStatus() {
    const { view, you, mySeat } = this.#table;
    const { to_act: seat, clock } = view.hand ?? {};
    const actor = seat === undefined ? undefined : view.seats[seat]?.person.name;
    const own = !this.toAct ? _("Sending…") : you.may_draw ? _("Your draw") : _("Your turn");
    const others =
      actor &&
      (view.hand?.drawing
        ? _("{name} to draw", { name: actor })
        : _("{name} to act", { name: actor }));
    const deciding = clock?.kind === "run_twice" && _("Deciding whether to run it twice");
    const whose = you.options || you.may_draw ? own : deciding || others;
    const bank = this.toAct && clock?.kind === "turn" && you.bank_ms;
    const holding = mySeat
      ? mySeat.state !== "folded" && handName(you.hand_name ?? "")
      : view.status !== "closed" && _("Watching");
    redraw(this.#status, [whose, clock, bank, holding], () => [
      html("b", "", whose),
      whose && clock && countdown(clock.ends_at),
      bank && html("span", "", _("+{seconds}s bank", { seconds: Math.round(bank / 1000) })),
      html("span", "holding", holding),
    ]);
  }

  #drawButtons() {
    const { view, you, mySeat } = this.#table;
    const { hand } = view;
    const betting = hand && !hand.over && !hand.all_in && mySeat?.state === "playing";
    /** @type {(Choice | undefined)[]} */
    let choices = [];
    if (hand && you.options) choices = this.toAct ? this.#actions(hand, you.options) : [];
    else if (hand && you.may_draw && this.toAct)
      choices = this.#discards.choices(this.turn, (command) => this.#answer(hand, command));
    else if (betting && !you.sitting_out)
      choices = hand.to_act === undefined || hand.drawing ? [] : this.#plans(hand);
    else choices = seatChoices(this.#table);
    this.element.classList.toggle("no-choices", !choices.some(Boolean));
    for (const [slot, button] of this.#buttons.entries()) {
      const choice = choices[slot];
      const { label = "", detail = "", look = "" } = choice ?? {};
      button.mean(choice?.meaning ?? `${look} ${label} ${detail}`, choice?.onPress);
      set(button.element, {
        class: `choice ${choice ? look : "unused"}`,
        "aria-hidden": choice ? undefined : "true",
        tabindex: choice ? undefined : -1,
        "aria-pressed": choice?.chosen?.toString(),
        "aria-keyshortcuts": this.toAct && KEYS[slot],
      });
      redraw(button.element, [label, detail], () => [
        html("span", "", label),
        " ",
        detail && html("b", "", detail),
      ]);
      button.element.style.setProperty("--letters", String(detail.length));
    }
  }

  /**
   * @param {HandView} hand
   * @param {Options} options
   * @returns {(Choice | undefined)[]}
   */
  #actions(hand, { call, min_raise_to, bring_in, completes }) {
    const table = this.#table;
    const { stack = 0, bet = 0 } = table.mySeat ?? {};
    const { amount } = this.#sizer;
    const fold = async () => {
      const sure =
        call > 0 ||
        (await confirm(
          _("Fold for nothing?"),
          _("You can check and keep your hand."),
          _("Fold anyway"),
        ));
      if (sure) this.#act(hand, "fold");
    };
    const calling = bring_in ? _("Bring in") : call >= stack ? _("Call all in") : _("Call");
    const raising = completes && amount === min_raise_to ? _("Complete") : _("Raise to");
    return [
      bring_in
        ? undefined
        : { label: _("Fold"), look: "fold", meaning: `fold ${this.turn}`, onPress: fold },
      {
        label: call ? calling : _("Check"),
        detail: call ? table.money(call) : "",
        look: "call",
        meaning: `call ${call} ${this.turn}`,
        onPress: () => this.#act(hand, call ? "call" : "check"),
      },
      min_raise_to === undefined
        ? undefined
        : {
            label: amount === stack + bet ? _("All in") : hand.bet ? raising : _("Bet"),
            detail: amount === undefined ? "…" : table.money(amount),
            look: "raise",
            meaning: `raise ${this.turn}`,
            onPress: amount === undefined ? undefined : () => this.#act(hand, "raise", amount),
          },
    ];
  }

  /**
   * @param {HandView} hand
   * @returns {Choice[]}
   */
  #plans(hand) {
    const { stack = 0, bet = 0 } = this.#table.mySeat ?? {};
    const call = Math.min(stack, hand.bet - bet);
    /** @type {(plan: Plan, label: string, detail?: string) => Choice} */
    const offer = (plan, label, detail) => {
      const chosen = this.#preselected?.plan === plan;
      const onPress = () => {
        this.#preselected = chosen
          ? undefined
          : { plan, hand: hand.number, street: hand.street, bet: hand.bet };
        this.#drawButtons();
      };
      return { label, detail, look: "plan", chosen, onPress };
    };
    const either = call <= 0 || this.#preselected?.plan === "check_or_fold";
    return [
      either ? offer("check_or_fold", _("Check/fold")) : offer("fold", _("Fold")),
      call > 0 ? offer("call", _("Call"), this.#table.money(call)) : offer("check", _("Check")),
    ];
  }

  /**
   * @param {HandView} hand
   * @param {"fold" | "check" | "call" | "raise"} action
   * @param {number} [to]
   */
  #act(hand, action, to) {
    return this.#answer(hand, { type: "act", action, to });
  }

  /**
   * @param {HandView} hand As it was when the button was drawn.
   * @param {Command} command
   */
  async #answer({ number, turn }, command) {
    const answered = `${number}/${turn}`;
    this.#answeredTurn = answered;
    const done = this.#table.send({ ...command, hand: number, turn });
    this.draw();
    this.#onChange();
    if ((await done) || this.#answeredTurn !== answered) return;
    this.#answeredTurn = "";
    this.draw();
    this.#onChange();
  }
}
