// The stack on which `rust/answer.rs` builds the plain values that a call returns.

const stack: unknown[] = [];
const keyLists = new Map<string, string[]>();

export function pushNull(): void {
  stack.push(null);
}

export function pushBoolean(value: boolean): void {
  stack.push(value);
}

export function pushNumber(value: number): void {
  stack.push(value);
}

export function pushBigInt(value: bigint): void {
  stack.push(value);
}

export function pushText(value: string): void {
  stack.push(value);
}

export function makeList(length: number): void {
  stack.push(stack.splice(stack.length - length));
}

/** Keys and values lie in turn. `fromEntries` keeps a user's key such as `__proto__` as an ordinary one. */
export function makeTable(length: number): void {
  const flat = stack.splice(stack.length - 2 * length);
  stack.push(
    Object.fromEntries(Array.from({ length }, (_, index) => [flat[2 * index] as string, flat[2 * index + 1]])),
  );
}

/** The keys have spaces between them. */
export function makeRecord(keys: string): void {
  let list = keyLists.get(keys);
  if (list === undefined) keyLists.set(keys, (list = keys.split(" ")));
  const record: Record<string, unknown> = {};
  const start = stack.length - list.length;
  for (const [index, key] of list.entries()) record[key] = stack[start + index];
  stack.length = start;
  stack.push(record);
}

export function pop(): unknown {
  return stack.pop();
}

/** Drops what a call that was cut short has left. */
export function clear(): void {
  stack.length = 0;
}
