// Files in `localStorage`. Unlike IndexedDB it is written at once, so a write is done even as the tab closes.

const FILE = "affectgraph file ";
const LAST_OPENED = "affectgraph last opened";

let hasChanged = false;

/**
 * A browser throws if its storage is full, and at any use if it is turned off.
 * @template T
 * @param {() => T} use
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string} path */
export function read(path) {
  const text = attempt(() => localStorage.getItem(FILE + path));
  return typeof text === "string" ? Uint8Array.from(text, (letter) => letter.charCodeAt(0)) : undefined;
}

/**
 * Stores each byte as one character, and returns whether there was room.
 * @param {string} path
 * @param {Uint8Array} bytes
 */
export function write(path, bytes) {
  const text = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return attempt(() => (localStorage.setItem(FILE + path, text), true)) ?? false;
}

/** @param {string} path */
export function remove(path) {
  attempt(() => localStorage.removeItem(FILE + path));
}

export function paths() {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(FILE)).map((key) => key.slice(FILE.length));
}

/** @param {() => void} wake is called when another tab has changed a file */
export function watch(wake) {
  addEventListener("storage", ({ key }) => {
    hasChanged ||= key === null || key.startsWith(FILE);
    wake();
  });
}

export function takeChange() {
  const changed = hasChanged;
  hasChanged = false;
  return changed;
}

/** A tab that is reloaded has its own, and a new tab takes the latest of any. */
export function lastOpened() {
  return attempt(() => sessionStorage.getItem(LAST_OPENED) ?? localStorage.getItem(LAST_OPENED));
}

/** @param {string} path */
export function setLastOpened(path) {
  attempt(() => sessionStorage.setItem(LAST_OPENED, path));
  attempt(() => localStorage.setItem(LAST_OPENED, path));
}

export function forgetLastOpened() {
  setLastOpened("");
}
