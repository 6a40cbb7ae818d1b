// Files that come in by a picker or a drop, and go out as downloads.

/** @typedef {{ name: string, bytes: Uint8Array }} ChosenFile */
/** @typedef {{ name: string, file: File }} NamedFile */

/** A recording may be this large. The editor has a lower limit for a project. */
const MOST_BYTES = 256 << 20;
/** How many files and folders are looked through for a project's. */
const MOST_ENTRIES = 20_000;

/** @type {(ChosenFile[] | Error)[]} */
const arrivals = [];
let wake = () => {};

/** @param {string} name */
const isRon = (name) => /\.ron$/i.test(name);

/** @param {Promise<NamedFile[]> | NamedFile[]} found */
async function arrive(found) {
  try {
    const files = await found;
    if (files.reduce((sum, { file }) => sum + file.size, 0) > MOST_BYTES) {
      const what = files.length === 1 ? files[0]?.name : "the choice";
      throw new Error(
        `${what} is larger than ${MOST_BYTES >> 20} MB, which is the limit here. Use the desktop editor.`,
      );
    }
    const read = files.map(async ({ name, file }) => ({ name, bytes: new Uint8Array(await file.arrayBuffer()) }));
    arrivals.push(await Promise.all(read));
  } catch (error) {
    arrivals.push(error instanceof Error ? error : new Error(String(error)));
  }
  wake();
}

export function hasArrival() {
  return arrivals.length > 0;
}

/** The files that have come, if any have. It throws if they could not be read. */
export function takeArrival() {
  const arrival = arrivals.shift();
  if (arrival instanceof Error) throw arrival;
  return arrival;
}

/** @param {{ accept?: string, multiple?: boolean, webkitdirectory?: boolean }} settings */
function pick(settings) {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true }, settings);
  input.oncancel = () => input.remove();
  input.onchange = () => {
    const files = Array.from(input.files ?? [], (file) => ({ name: file.webkitRelativePath || file.name, file }));
    input.remove();
    void arrive(files.filter(({ name }) => !input.webkitdirectory || isRon(name)));
  };
  document.body.append(input);
  input.click();
}

/**
 * @param {string} endings such as `.csv,.txt`, or nothing for any file
 * @param {boolean} several
 */
export function choose(endings, several) {
  pick({ accept: endings, multiple: several });
}

export function chooseFolder() {
  pick({ webkitdirectory: true });
}

/**
 * The `.ron` files in a folder, at any depth.
 * @param {FileSystemDirectoryEntry} folder
 */
async function filesIn(folder) {
  /** @type {FileSystemEntry[]} */
  const entries = [folder];
  /** @type {NamedFile[]} */
  const found = [];
  for (const entry of entries) {
    if (entries.length > MOST_ENTRIES) {
      throw new Error(`${folder.name} holds more than ${MOST_ENTRIES} files. Drop only the project's own folder.`);
    } else if (entry.isDirectory && !entry.name.startsWith(".")) {
      const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
      /** @type {() => Promise<FileSystemEntry[]>} */
      const more = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      for (let batch; entries.length <= MOST_ENTRIES && (batch = await more()).length > 0;) entries.push(...batch);
    } else if (entry.isFile && isRon(entry.name)) {
      /** @type {File} */
      const file = await new Promise((resolve, reject) =>
        /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
      );
      found.push({ name: entry.fullPath, file });
    }
  }
  return found;
}

/**
 * Takes drops away from eframe, which cannot read a folder.
 * @param {() => void} onArrival
 */
export function receiveDrops(onArrival) {
  wake = onArrival;
  /** @param {DragEvent} event */
  const claim = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("dragover", claim, { capture: true });
  addEventListener(
    "drop",
    (event) => {
      claim(event);
      const items = Array.from(event.dataTransfer?.items ?? []).filter((item) => item.kind === "file");
      const found = items.map((item) => {
        const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
        if (entry?.isDirectory) return filesIn(/** @type {FileSystemDirectoryEntry} */ (entry));
        return Promise.resolve(file ? [{ name: file.name, file }] : []);
      });
      if (items.length > 0) void arrive(Promise.all(found).then((lists) => lists.flat()));
    },
    { capture: true },
  );
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // A browser may first ask where to save it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
