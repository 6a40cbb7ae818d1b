// The entry for Node.js, which has a disk and need not wait for the WebAssembly.

import { closeSync, openSync, readdirSync, readFileSync, readSync } from "node:fs";
import { basename, dirname, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { suggestion } from "./check.js";
import { type Opened, Unopened, useDisk } from "./files.js";
import { initSync } from "./native.js";

export * from "./index.js";

initSync({ module: readFileSync(new URL("affectgraph.wasm", import.meta.url)) });
useDisk({ nameOf: (path) => (path instanceof URL ? fileURLToPath(path) : path).replaceAll(sep, "/"), open });

function open(path: string, most: number): Opened {
  try {
    return readAtMost(path, most);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ENOENT") return new Unopened("there is no such file", similarFile(path) ?? "check the path");
    if (code === "EISDIR") return new Unopened("this is a folder", "name a file in it");
    return new Unopened(`the file cannot be read: ${message}`, "check the path and the file's permissions");
  }
}

/** A pipe reports no size, so the read itself is limited. */
function readAtMost(path: string, most: number): Uint8Array {
  const file = openSync(path, "r");
  try {
    const chunks: Uint8Array[] = [];
    for (let total = 0; total < most;) {
      const chunk = Buffer.allocUnsafe(1 << 16);
      const length = readSync(file, chunk);
      if (length === 0) break;
      chunks.push(chunk.subarray(0, length));
      total += length;
    }
    return Buffer.concat(chunks);
  } finally {
    closeSync(file);
  }
}

function similarFile(path: string): string | undefined {
  try {
    return suggestion(basename(path), readdirSync(dirname(path)).slice(0, 2000));
  } catch {
    return undefined;
  }
}
