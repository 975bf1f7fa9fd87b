// The settings of a game that is not yet created. Option controls come from the ruleset's schema.

import { h } from "../dom.js";
import { DRAWINGS, usualBot } from "../rulesets.js";
import { timeRule } from "../table/clock.js";
import { button, checkbox, field, menu, nameField, withValue } from "../widgets.js";
import { duration, sentenceCase } from "../words.js";

const FRIEND = "";

/** @type {(seconds: number) => [string, Partial<Timing>]} */
const perTurn = (seconds) => [`${duration(seconds)} a turn`, { turn_seconds: seconds }];

/** @type {(initial: number, increment: number) => [string, Partial<Timing>]} */
const bank = (initial, increment) => [
  `A bank of ${duration(initial)}, plus ${duration(increment)} a turn`,
  { clock: { initial_seconds: initial, increment_seconds: increment } },
];

/** Each choice of clock, by its label. */
const CLOCKS = new Map([
  ["No clock", {}],
  ...[15, 30, 60, 300, 3600, 86400, 604800].map(perTurn),
  bank(300, 5),
  bank(900, 10),
  bank(3 * 86400, 4 * 3600),
]);

export class Draft {
  /**
   * @param {Ruleset} ruleset
   * @param {string} name
   * @param {() => void} redraw
   */
  constructor(ruleset, name, redraw) {
    this.ruleset = ruleset;
    this.name = name;
    this.redraw = redraw;
    /** The other seats that the player has asked for: a bot's id, or FRIEND. @type {string[]} */
    this.wanted = [];
    /** Only what the player has set. @type {Record<string, unknown>} */
    this.options = {};
    this.clock = "No clock";
    this.hints = true;
    /** Undefined until the player has chosen. @type {boolean | undefined} */
    this.takebacks = undefined;
  }

  /** Alone, a move that is taken back harms nobody. */
  get allowsTakebacks() {
    return this.takebacks ?? !this.invites;
  }

  /** The other seats, made to fit the ruleset. */
  get others() {
    const { bots, min_seats, max_seats } = this.ruleset;
    const others = this.wanted
      .slice(0, max_seats - 1)
      .map((other) => (other === FRIEND || bots.includes(other) ? other : usualBot(this.ruleset)));
    while (others.length < min_seats - 1) others.push(usualBot(this.ruleset));
    return others;
  }

  get invites() {
    return this.others.includes(FRIEND);
  }

  /** The seats and options that the game would have. @returns {Terms} */
  get terms() {
    const { default_options: defaults, board } = this.ruleset;
    const preset = board.rules?.presets?.[String(this.options.preset)];
    const given = Object.entries(this.options).filter(([, value]) => value !== undefined);
    const options = { ...defaults, ...preset, ...Object.fromEntries(given) };
    return { seats: this.others.length + 1, options };
  }

  /** @param {Partial<Draft>} changes */
  change(changes) {
    Object.assign(this, changes);
    this.redraw();
  }

  /** @param {Ruleset} ruleset */
  choose(ruleset) {
    this.change({ ruleset, options: {} });
  }

  /** The body for `POST /v1/games`. */
  request() {
    const others = this.others.map((bot) => (bot === FRIEND ? { open: true } : { bot }));
    const options = { ...this.options };
    if ("first_seat" in this.ruleset.options.properties) {
      const seats = others.length + 1;
      const chosen = Number(options.first_seat);
      options.first_seat = chosen < seats ? chosen : Math.floor(Math.random() * seats);
    }
    return {
      ruleset: this.ruleset.id,
      // A host who is not ready yet decides when the game starts.
      seats: [{ name: this.name.trim() || "Player", ready: !this.invites }, ...others],
      options,
      ...CLOCKS.get(this.clock),
      hints: this.hints,
      takebacks: this.allowsTakebacks,
    };
  }
}

/** @param {Draft} draft */
export function draftFields(draft) {
  /** @type {[string, string][]} */
  const labels = [...CLOCKS.keys()].map((label) => [label, label]);
  const clock = menu(labels, draft.clock, (clock) => draft.change({ clock }));
  const note = DRAWINGS[draft.ruleset.family]?.optionsNote(draft.ruleset.board, draft.terms);
  return [
    h(
      "fieldset",
      {},
      h("legend", {}, "Players"),
      nameField(draft.name, (name) => draft.change({ name })),
      draft.others.map((_, index) => seatField(draft, index)),
      addButtons(draft),
    ),
    h(
      "fieldset",
      { key: draft.ruleset.id },
      h("legend", {}, "Rules"),
      optionFields(draft),
      h("small", {}, note),
    ),
    h(
      "fieldset",
      {},
      h("legend", {}, "Table"),
      field("Clock", clock, timeRule(CLOCKS.get(draft.clock) ?? {})),
      checkbox("Allow hints", draft.hints, () => draft.change({ hints: !draft.hints })),
      checkbox("Allow take-backs", draft.allowsTakebacks, () =>
        draft.change({ takebacks: !draft.allowsTakebacks }),
      ),
    ),
  ];
}

/**
 * @param {Draft} draft
 * @param {number} index
 */
function seatField(draft, index) {
  /** @type {[string, string][]} */
  const bots = draft.ruleset.bots.map((bot) => [bot, `${sentenceCase(bot)} bot`]);
  const label = `Seat ${index + 2}`;
  const who = menu([[FRIEND, "A friend, by invite link"], ...bots], draft.others[index], (who) =>
    draft.change({ wanted: draft.others.map((other, at) => (at === index ? who : other)) }),
  );
  const remove = () => draft.change({ wanted: draft.others.filter((_, at) => at !== index) });
  const needed = draft.others.length < draft.ruleset.min_seats;
  const line = draft.ruleset.bot_descriptions[draft.others[index]];
  return [
    h(
      "div.share",
      {},
      field(label, who),
      !needed && button("×", remove, { "aria-label": `Remove ${label.toLowerCase()}` }),
    ),
    line ? h("small.bot-line", {}, line) : null,
  ];
}

/** @param {Draft} draft */
function addButtons(draft) {
  const props = { disabled: draft.others.length + 1 >= draft.ruleset.max_seats };
  const add = (/** @type {string} */ who) => () => draft.change({ wanted: [...draft.others, who] });
  return h(
    "div.buttons",
    {},
    button("Add a friend", add(FRIEND), props),
    button("Add a bot", add(usualBot(draft.ruleset)), props),
  );
}

/** @param {Draft} draft */
function optionFields(draft) {
  const all = Object.keys(draft.ruleset.options.properties);
  const names = all.filter((name) => name !== "first_seat");
  const details = names.includes("preset") ? names.filter((name) => name !== "preset") : [];
  const fields = (/** @type {string[]} */ some) => some.map((name) => optionField(draft, name));
  return [
    fields(names.filter((name) => !details.includes(name))),
    all.includes("first_seat") && firstSeatField(draft),
    details.length > 0 &&
      h("details", {}, h("summary", {}, "Change single rules"), fields(details)),
  ];
}

/** @param {Draft} draft */
function firstSeatField(draft) {
  /** @type {[string, string][]} */
  const seats = draft.others.map((_, index) => [String(index + 1), `Seat ${index + 2}`]);
  const given = Number(draft.options.first_seat);
  const choose = (/** @type {string} */ seat) =>
    draft.change({ options: { ...draft.options, first_seat: seat ? Number(seat) : undefined } });
  const value = given <= seats.length ? String(given) : "";
  return field("First to play", menu([["", "At random"], ["0", "You"], ...seats], value, choose));
}

/**
 * @param {Draft} draft
 * @param {string} name
 */
function optionField(draft, name) {
  const declared = draft.ruleset.options.properties[name];
  /** @type {OptionSchema} */
  const schema = { ...declared.anyOf?.[0], ...declared };
  const words = DRAWINGS[draft.ruleset.family]?.optionWords ?? {};
  const worded = (/** @type {string} */ id) => words[id] ?? sentenceCase(id);
  const set = (/** @type {unknown} */ value) =>
    draft.change({ options: { ...draft.options, [name]: value } });
  const given = draft.options[name];
  const value = given ?? draft.ruleset.default_options[name];

  if (typeof value === "boolean") return checkbox(worded(name), value, () => set(!value));
  if (schema.enum) {
    /** @type {[string, string][]} */
    const choices = schema.enum.flatMap((id) => (id === null ? [] : [[id, worded(id)]]));
    if (name === "preset") return field(worded(name), menu(choices, String(value), set));
    const choose = (/** @type {string} */ id) => set(id || undefined);
    return field(worded(name), menu([["", "As preset"], ...choices], String(given ?? ""), choose));
  }
  const { minimum: min, maximum: max } = schema;
  const oninput = withValue((typed) => set(typed === "" ? undefined : Number(typed)));
  const placeholder = `As preset, or ${min} to ${max}`;
  return field(worded(name), h("input", { type: "number", min, max, placeholder, oninput }));
}
