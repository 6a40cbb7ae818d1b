import type { Diagnostic } from "./types.js";

/** Says which fault it was. Unlike a message, it stays the same between versions, though more may be added. */
export type ErrorCode =
  | "Load"
  | "UnknownName"
  | "WrongKind"
  | "UnknownId"
  | "NotACharacter"
  | "NotWatched"
  | "IdTaken"
  | "NotANumber"
  | "BadDetail"
  | "WrongLength"
  | "BadTick"
  | "BadSkip"
  | "Full"
  | "OutOfMemory"
  | "Unreadable"
  | "Unavailable"
  | "Freed"
  | "Crashed";

/** A call that the engine refused. Unless its code is `Crashed`, the call has changed nothing. */
export class AffectgraphError extends Error {
  override name = "AffectgraphError";
  readonly code: ErrorCode;
  /** In a batch, the place of the entry that is at fault. */
  readonly index: number | null;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions & { index?: number | null }) {
    super(message, options);
    this.code = code;
    this.index = options?.index ?? null;
  }
}

/** A graph or a cast that does not load. Its message shows every fault, and its fields are those of the first error. */
export class LoadError extends AffectgraphError {
  override name = "LoadError";
  readonly file: string | null;
  /** Counted from 1. It is `null` for a fault of a whole file, such as not being there. */
  readonly line: number | null;
  /** In characters, counted from 1. */
  readonly column: number | null;
  /** What is wrong. */
  declare readonly cause: string;
  /** What to do about it. */
  readonly help: string;
  /** Every error and warning, in the order of the file. */
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[]) {
    const first = diagnostics.find((fault) => fault.severity === "error");
    const message = diagnostics.map((fault) => fault.text).join("\n\n");
    super("Load", message.replace(/^error: /, ""), { cause: first?.message ?? "" });
    this.file = first?.file ?? null;
    this.line = first?.line ?? null;
    this.column = first?.column ?? null;
    this.help = first?.help ?? "";
    // The message shows them already, so a console need not print them again.
    this.diagnostics = diagnostics;
    Object.defineProperty(this, "diagnostics", { enumerable: false });
  }
}

/** @internal For `rust/fault.rs`. */
export function callError({ code, message, index }: { code: ErrorCode; message: string; index: number | null }): Error {
  return new AffectgraphError(code, index === null ? message : inBatch(index, message), { index });
}

/** @internal For `rust/fault.rs`. */
export function loadError(diagnostics: Diagnostic[]): Error {
  return new LoadError(diagnostics);
}

/** @internal */
export function inBatch(index: number, message: string): string {
  return `in entry ${index} of the batch, counted from 0: ${message}`;
}
