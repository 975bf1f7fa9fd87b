// The settings of a game that is not yet created. Option controls come from the ruleset's schema.

import { h } from "../dom.js";
import { DRAWINGS } from "../rulesets.js";
import { button, checkbox, field, menu, nameField, withValue } from "../widgets.js";
import { sentenceCase } from "../words.js";

const FRIEND = "";

/** @type {[string, string][]} */
const TIMERS = [
  ["", "No timer"],
  ["15", "15 seconds"],
  ["30", "30 seconds"],
  ["60", "1 minute"],
  ["300", "5 minutes"],
  ["3600", "1 hour"],
  ["86400", "1 day"],
  ["604800", "1 week"],
];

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
    /** The other seats: a bot's id, or FRIEND. @type {string[]} */
    this.others = [];
    /** Only what the player has set. @type {Record<string, unknown>} */
    this.options = {};
    this.timer = "";
    this.hints = true;
    this.choose(ruleset);
  }

  /** @param {Partial<Draft>} changes */
  change(changes) {
    Object.assign(this, changes);
    this.redraw();
  }

  /** @param {Ruleset} ruleset */
  choose(ruleset) {
    const others = this.others
      .slice(0, ruleset.max_seats - 1)
      .map((other) => (other === FRIEND || ruleset.bots.includes(other) ? other : "greedy"));
    while (others.length < ruleset.min_seats - 1) others.push("greedy");
    this.change({ ruleset, others, options: {} });
  }

  /** The body for `POST /v1/games`. */
  request() {
    const others = this.others.map((bot) => (bot === FRIEND ? { open: true } : { bot }));
    return {
      ruleset: this.ruleset.id,
      seats: [{ name: this.name.trim() || "Player" }, ...others],
      options: this.options,
      turn_seconds: Number(this.timer) || null,
      hints: this.hints,
    };
  }
}

/** @param {Draft} draft */
export function draftFields(draft) {
  const timer = menu(TIMERS, draft.timer, (timer) => draft.change({ timer }));
  return [
    h(
      "fieldset",
      {},
      h("legend", {}, "Players"),
      nameField(draft.name, (name) => draft.change({ name })),
      draft.others.map((_, index) => seatField(draft, index)),
      addButtons(draft),
    ),
    h("fieldset", { key: draft.ruleset.id }, h("legend", {}, "Rules"), optionFields(draft)),
    h(
      "fieldset",
      {},
      h("legend", {}, "Table"),
      field("Time for a turn", timer, "When it runs out, a bot finishes the turn."),
      checkbox("Allow hints", draft.hints, () => draft.change({ hints: !draft.hints })),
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
    draft.change({ others: draft.others.map((other, at) => (at === index ? who : other)) }),
  );
  const remove = () => draft.change({ others: draft.others.filter((_, at) => at !== index) });
  const needed = draft.others.length < draft.ruleset.min_seats;
  return h(
    "div.share",
    {},
    field(label, who),
    !needed && button("×", remove, { "aria-label": `Remove ${label.toLowerCase()}` }),
  );
}

/** @param {Draft} draft */
function addButtons(draft) {
  const props = { disabled: draft.others.length + 1 >= draft.ruleset.max_seats };
  const add = (/** @type {string} */ who) => () => draft.change({ others: [...draft.others, who] });
  return h(
    "div.buttons",
    {},
    button("Add a friend", add(FRIEND), props),
    button("Add a bot", add("greedy"), props),
  );
}

/** @param {Draft} draft */
function optionFields(draft) {
  const names = Object.keys(draft.ruleset.options.properties);
  const details = names.includes("preset") ? names.filter((name) => name !== "preset") : [];
  const fields = (/** @type {string[]} */ some) => some.map((name) => optionField(draft, name));
  return [
    fields(names.filter((name) => !details.includes(name))),
    details.length > 0 &&
      h("details", {}, h("summary", {}, "Change single rules"), fields(details)),
  ];
}

/**
 * @param {Draft} draft
 * @param {string} name
 */
function optionField(draft, name) {
  const declared = draft.ruleset.options.properties[name];
  /** @type {OptionSchema} */
  const schema = { ...declared.anyOf?.[0], ...declared };
  const words = DRAWINGS[draft.ruleset.id]?.optionWords ?? {};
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
