// Gets the files of a graph or a cast to the engine: from memory, from a disk or from a server.

import * as check from "./check.js";
import { Owned } from "./engine.js";
import * as native from "./native.js";

/** Why a file cannot be had, and what to do about it. */
export class Unopened {
  constructor(
    readonly cause: string,
    readonly help: string,
  ) {}
}

export type Opened = Uint8Array | Unopened;

export interface Disk {
  /** The path as the engine takes it, with forward slashes. */
  nameOf(path: string | URL): string;
  /** It reads at most this many bytes. */
  open(path: string, most: number): Opened;
}

let disk: Disk | undefined;

export function useDisk(given: Disk): void {
  disk = given;
}

/** One byte more than a file may have, which is enough for the engine to refuse it. */
function enough(): number {
  return native.mostFileBytes() + 1;
}

export function contents(source: unknown, what: string): Uint8Array {
  if (typeof source === "string") return new TextEncoder().encode(source.slice(0, enough()));
  return check.bytes(source, what, "the text or the bytes of a file");
}

/** A file, and the way to those that it includes. */
export interface Origin<Answer> {
  name: string;
  first: Opened;
  open: (path: string) => Answer;
}

export function fromMemory(source: unknown, name: string, includes: unknown): Origin<Opened> {
  return { name, first: contents(source, "the source"), open: opener(includes) };
}

function opener(includes: unknown): (path: string) => Opened {
  if (typeof includes === "function") {
    return (path) => {
      const source = (includes as (path: string) => unknown)(path);
      if (source !== undefined && source !== null)
        return contents(source, `what \`includes\` gave for ${check.shown(path)}`);
      return new Unopened(`\`includes\` gave nothing for ${check.shown(path)}`, "check that your game has this file");
    };
  }
  const plain = (path: string) => path.replaceAll("\\", "/").replace(/^(\.\/)+/, "");
  const given = check.entries(includes, "`includes`");
  const files = new Map(given.map(([path, source]) => [plain(check.text(path, "a path in `includes`")), source]));
  return (path) => {
    if (files.has(path)) return contents(files.get(path), `the included file ${check.shown(path)}`);
    const help = check.suggestion(path, [...files.keys()]) ?? "add it there, or use `Program.load` or `Program.fetch`";
    return new Unopened(`the option \`includes\` has no ${check.shown(path)}`, help);
  };
}

export function fromDisk(path: unknown, what: string): Origin<Opened> {
  const given = location(path, "the path");
  const found = disk;
  if (found === undefined) {
    throw new TypeError(
      `${what}.load needs the disk of Node.js; use \`await ${what}.fetch(url)\` or ${what}.read(text)`,
    );
  }
  const name = found.nameOf(given);
  const open = (path: string) => found.open(path, enough());
  return { name, first: open(name), open };
}

export async function fromServer(address: unknown): Promise<Origin<Promise<Opened>>> {
  const page = globalThis as { document?: { baseURI: string }; location?: { href: string } };
  const url = new URL(location(address, "the URL"), page.document?.baseURI ?? page.location?.href);
  // Only the path is ever changed, so an include cannot lead to another host.
  const open = (path: string) => {
    const included = new URL(url);
    included.pathname = path.split("/").map(encodeURIComponent).join("/");
    return download(included);
  };
  const first = await download(url);
  if (url.pathname.startsWith("/")) return { name: decoded(url.pathname), first, open };
  const help = "pass the texts to `Program.read`, with the option `includes`";
  return {
    name: "fetched.ron",
    first,
    open: () => Promise.resolve(new Unopened(`a ${url.protocol} URL has no folder`, help)),
  };
}

function location(given: unknown, what: string): string | URL {
  if (typeof given === "string" || given instanceof URL) return given;
  throw check.wrongType(what, "a string or a URL", given);
}

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

async function download(url: URL): Promise<Opened> {
  const help = "check that the server has the file, under this name";
  try {
    const response = await fetch(url);
    if (!response.ok) return new Unopened(`the server answered ${response.status} ${response.statusText}`.trim(), help);
    const bytes = new Uint8Array(await response.arrayBuffer());
    // Many servers answer for a missing file with the site's first page.
    const isPage = /^\s*<(!doctype|html)/i.test(new TextDecoder().decode(bytes.subarray(0, 100)));
    return isPage ? new Unopened("the server answered with a web page", help) : bytes;
  } catch (error) {
    return new Unopened(`it cannot be fetched: ${error instanceof Error ? error.message : String(error)}`, help);
  }
}

/** What the engine has been given so far. */
export function gathered({ name, first }: Origin<unknown>): Owned<native.Files> {
  const files = new Owned("graph", () => new native.Files());
  add(files, name, first);
  return files;
}

export function add(files: Owned<native.Files>, path: string, file: Opened): void {
  if (file instanceof Unopened) files.get().addUnopened(path, file.cause, file.help);
  else files.get().add(path, file.subarray(0, enough()));
}
