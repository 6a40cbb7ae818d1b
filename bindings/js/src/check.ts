// Checks what callers pass, since WebAssembly would turn a wrong value into some number without a word.

import { guarded } from "./engine.js";
import * as native from "./native.js";
import type { Id } from "./types.js";

const LARGEST_ID = 2n ** 64n - 1n;

export const suggestion = guarded(native.suggestion);

/** A value as a message shows it. */
export function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof Promise) return "a Promise, which has to be awaited first";
  const kind = (value as { constructor?: { name: string } }).constructor?.name ?? "Object";
  return kind === "Object" ? "an object" : `${/^[AEIO]/.test(kind) ? "an" : "a"} ${kind}`;
}

export function wrongType(what: string, wanted: string, value: unknown): TypeError {
  return new TypeError(`${what} must be ${wanted}, and is ${shown(value)}`);
}

export function text(value: unknown, what: string): string {
  if (typeof value !== "string") throw wrongType(what, "a string", value);
  return value;
}

export function optionalText(value: unknown, what: string): string | undefined {
  return value === undefined || value === null ? undefined : text(value, what);
}

export function texts(values: unknown, what: string): string[] {
  return list(values, what).map((value) => text(value, `each of ${what}`));
}

export function boolean(value: unknown, what: string): boolean {
  if (typeof value !== "boolean") throw wrongType(what, "true or false", value);
  return value;
}

/** The engine refuses NaN itself. */
export function number(value: unknown, what: string): number {
  if (typeof value !== "number") throw wrongType(what, "a number", value);
  return value;
}

export function count(value: unknown, what: string): number {
  const given = number(value, what);
  if (Number.isSafeInteger(given) && given >= 0) return given;
  throw new RangeError(`${what} must be a whole number, 0 or more, and is ${given}`);
}

export function seconds(value: unknown, what: string): number {
  const given = number(value, what);
  if (Number.isFinite(given) && given >= 0) return given;
  throw new RangeError(`${what} must be a finite number of seconds, 0 or more, and is ${given}`);
}

export function isId(value: unknown): value is Id {
  if (typeof value === "bigint") return value >= 0n && value <= LARGEST_ID;
  return typeof value === "number" && Number.isSafeInteger(value) && value >= 0;
}

/** Seeds and notes have the same range as ids. */
export function id(value: unknown, what: string): bigint {
  if (isId(value)) return BigInt(value);
  if (typeof value !== "number" && typeof value !== "bigint") throw wrongType(what, "a number or a bigint", value);
  if (typeof value === "number" && Number.isInteger(value) && value > 0) {
    throw new RangeError(`${what} is ${value}, and a number of 2^53 or more may have lost digits; pass a bigint`);
  }
  throw new RangeError(`${what} must be a whole number from 0 to 2^64 - 1, and is ${shown(value)}`);
}

export function optionalId(value: unknown, what: string): bigint | undefined {
  return value === undefined || value === null ? undefined : id(value, what);
}

export function ids(values: unknown, what: string): BigUint64Array {
  if (values instanceof BigUint64Array) return values;
  const given = list(values, what);
  const checked = new BigUint64Array(given.length);
  const each = `each of ${what}`;
  for (let index = 0; index < given.length; index++) checked[index] = id(given[index], each);
  return checked;
}

export function numbers(values: unknown, what: string): Float32Array {
  if (values instanceof Float32Array) return values;
  if (values instanceof Float64Array) return new Float32Array(values);
  const each = `each of ${what}`;
  return new Float32Array(list(values, what).map((value) => number(value, each)));
}

export function isList(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

export function list(values: unknown, what: string): unknown[] {
  if (!isList(values)) throw wrongType(what, "an array or another list", values);
  return Array.from(values);
}

export function sameLength(what: string, length: number, other: string, wanted: number): void {
  if (length !== wanted)
    throw new RangeError(`${what} has ${length} entries, and must have ${wanted}, to match ${other}`);
}

function isPlain(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** The entries of an object or a Map, which may be left out. */
export function entries(table: unknown, what: string): [unknown, unknown][] {
  if (table === undefined || table === null) return [];
  if (table instanceof Map) return Array.from(table as Map<unknown, unknown>);
  if (!isPlain(table)) throw wrongType(what, "an object or a Map", table);
  return Object.entries(table);
}

/** An object of options, which may be left out. A key that is not known is most likely misspelt. */
export function options<Key extends string>(given: unknown, keys: readonly Key[]): Partial<Record<Key, unknown>> {
  if (given === undefined) return {};
  if (!isPlain(given)) throw wrongType("the options", `an object with some of ${keys.join(", ")}`, given);
  for (const key of Object.keys(given)) {
    if ((keys as readonly string[]).includes(key)) continue;
    const help = suggestion(key, [...keys]) ?? `the options are ${keys.join(", ")}`;
    throw new TypeError(`there is no option named ${shown(key)}; ${help}`);
  }
  return given as Partial<Record<Key, unknown>>;
}

export function bytes(value: unknown, what: string, wanted = "a Uint8Array or an ArrayBuffer"): Uint8Array {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (Object.prototype.toString.call(value) === "[object ArrayBuffer]") return new Uint8Array(value as ArrayBuffer);
  throw wrongType(what, wanted, value);
}

export function instance<Kind>(value: unknown, kind: { prototype: Kind }, what: string, wanted: string): Kind {
  if (Object.prototype.isPrototypeOf.call(kind.prototype, value as object)) return value as Kind;
  throw wrongType(what, wanted, value);
}
