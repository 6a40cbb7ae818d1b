// Checks an event, and puts it in the form that `rust/event.rs` reads.

import * as check from "./check.js";

const KEYS = ["actor", "target", "witnesses", "intensity", "note", "details"] as const;
const BATCH_KEYS = ["stimulus", ...KEYS] as const;
const NOBODY = new BigUint64Array();

/** A whole number may be an id or an amount, so it is given as both. */
interface CheckedDetail {
  name: string;
  number: number;
  id: bigint | undefined;
}

export class CheckedEvent {
  readonly stimulus: string;
  readonly actor: bigint | undefined;
  readonly target: bigint | undefined;
  readonly witnesses: BigUint64Array;
  readonly intensity: number;
  readonly note: bigint;
  readonly #details: CheckedDetail[] = [];

  static of(stimulus: unknown, options: unknown): CheckedEvent {
    return new CheckedEvent(stimulus, check.options(options, KEYS));
  }

  static ofEntry(entry: unknown): CheckedEvent {
    const given = check.options(entry, BATCH_KEYS);
    return new CheckedEvent(given.stimulus, given);
  }

  private constructor(stimulus: unknown, given: Partial<Record<(typeof KEYS)[number], unknown>>) {
    this.stimulus = check.text(stimulus, "the stimulus");
    this.actor = check.optionalId(given.actor, "`actor`");
    this.target = check.optionalId(given.target, "`target`");
    this.witnesses = given.witnesses === undefined ? NOBODY : check.ids(given.witnesses, "`witnesses`");
    this.intensity = check.number(given.intensity ?? 1, "`intensity`");
    this.note = check.id(given.note ?? 0n, "`note`");
    for (const [key, value] of check.entries(given.details, "`details`")) {
      const name = check.text(key, "the name of a detail");
      const what = `the detail ${check.shown(name)}`;
      if (value === undefined || value === null) continue;
      for (const one of check.isList(value) ? check.ids(value, what) : [value]) {
        const id = typeof one === "number" && !check.isId(one) ? undefined : check.id(one, what);
        this.#details.push({ name, number: Number(one), id });
      }
    }
  }

  detail(index: number): CheckedDetail | undefined {
    return this.#details[index];
  }
}
