// Serves the built editor as a plain file host would, and drives it in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const PATIENCE = 90_000;

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** @param {string} name */
function setting(name) {
  return process.env[name] ?? assert.fail(`${name} is not set; run editor/web/check`);
}

/** A folder of the test's own, a host for the editor, and a browser that has never seen it. */
export class Visit {
  folder = mkdtempSync(join(tmpdir(), "affectgraph-"));
  address = "";
  /** Every request of every page, and every error that a page threw. */
  requests = /** @type {string[]} */ ([]);
  errors = /** @type {string[]} */ ([]);
  /** @type {import("playwright-core").BrowserContext | undefined} */
  browser;

  /** @param {import("node:test").TestContext} test */
  static async begin(test) {
    const visit = new Visit();
    const server = createServer(({ url = "" }, response) => {
      const name = url.endsWith("/") ? "index.html" : basename(url);
      if (!existsSync(join(setting("SITE"), name))) return response.writeHead(404).end();
      response.setHeader("Content-Type", TYPES[extname(name)] ?? "text/plain");
      response.end(readFileSync(join(setting("SITE"), name)));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
    visit.address = `http://127.0.0.1:${port}/some/folder/`;
    test.after(async () => {
      await visit.quit();
      server.close();
      rmSync(visit.folder, { recursive: true });
      assert.deepEqual(visit.errors, []);
      const isOwnFile = (/** @type {string} */ request) =>
        /^[\w.-]*$/.test(request.replace(`GET ${visit.address}`, ""));
      assert.deepEqual(
        visit.requests.filter((request) => !isOwnFile(request)),
        [],
      );
    });
    return visit;
  }

  /** Opens a tab, and first the browser if it has quit. */
  async open(fragment = "") {
    this.browser ??= await chromium.launchPersistentContext(join(this.folder, "profile"), {
      executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
      args: ["--enable-unsafe-swiftshader"],
      viewport: { width: 1366, height: 768 },
      permissions: ["clipboard-read", "clipboard-write"],
    });
    const page = await this.browser.newPage();
    page.setDefaultTimeout(PATIENCE);
    page.on("request", (request) => this.requests.push(`${request.method()} ${request.url()}`));
    page.on("pageerror", (error) => this.errors.push(String(error)));
    await page.goto(this.address + fragment);
    const tab = new Tab(page, this.folder);
    await tab.started();
    return tab;
  }

  async quit() {
    await this.browser?.close();
    this.browser = undefined;
  }
}

/** @typedef {readonly [number, number]} Point */

export class Tab {
  /**
   * @param {import("playwright-core").Page} page
   * @param {string} folder
   */
  constructor(page, folder) {
    this.page = page;
    this.folder = folder;
  }

  async started() {
    await this.page.locator("#notice").waitFor({ state: "hidden" });
    await this.frames(4);
  }

  /** The editor sees input only in its frames, and a dialog takes a few to open. */
  async frames(count = 3) {
    await this.page.evaluate(async (count) => {
      for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames();
    }
  }

  /** @param {string} text */
  async enter(text) {
    await this.page.keyboard.insertText(text);
    await this.frames();
    await this.press("Enter");
  }

  /** @param {Point[]} points */
  async click(...points) {
    for (const point of points) {
      await this.page.mouse.move(...point);
      await this.frames(2);
      await this.page.mouse.click(...point);
      await this.frames();
    }
  }

  /** @param {Point} point */
  async doubleClick(point) {
    await this.page.mouse.move(...point);
    await this.frames(2);
    // In one task, so that a slow frame cannot come between the clicks.
    await this.page.evaluate(([clientX, clientY]) => {
      for (const type of ["pointerdown", "pointerup", "pointerdown", "pointerup"]) {
        document.querySelector("canvas")?.dispatchEvent(new PointerEvent(type, { clientX, clientY, bubbles: true }));
      }
    }, point);
    await this.frames(4);
  }

  /**
   * @param {Point} from
   * @param {Point} to
   */
  async drag([x, y], to) {
    const { mouse } = this.page;
    const half = () => mouse.move((x + to[0]) / 2, (y + to[1]) / 2);
    for (const step of [() => mouse.move(x, y), () => mouse.down(), half, () => mouse.move(...to), () => mouse.up()]) {
      await step();
      await this.frames(2);
    }
  }

  /**
   * Waits for a message, which the editor gives to screen readers too.
   * @param {RegExp} text
   */
  async says(text) {
    await this.page.getByRole("status").getByText(text).waitFor();
  }

  /** @param {string} name */
  async isTitled(name) {
    await this.page.waitForFunction((title) => document.title === title, `${name} - affectgraph`);
  }

  /**
   * Opens files with the picker.
   * @param {string | string[]} files
   * @param {() => Promise<void>} ask
   */
  async choose(files, ask = () => this.press("Control+o", "Enter")) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), ask()]);
    await chooser.setFiles(files);
  }

  /** @param {string[]} files */
  async drop(...files) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await session.send("Input.dispatchDragEvent", {
        type,
        x: 600,
        y: 300,
        data: { items: [], files, dragOperationsMask: 1 },
      });
    }
  }

  /** Returns the downloaded file's path. */
  async download(ask = () => this.press("Control+s")) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), ask()]);
    const path = join(mkdtempSync(join(this.folder, "download-")), download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  /** Downloads the project, and returns the folder that `unzip` makes of it. */
  async unpacked() {
    const archive = await this.download();
    execFileSync("unzip", ["-q", archive], { cwd: join(archive, "..") });
    return archive.replace(/\.zip$/, "");
  }

  /** @param {string} name */
  async photograph(name) {
    if (process.env.SCREENSHOTS) await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  }
}

/**
 * Runs the `affectgraph` command, and returns what it prints. It throws if the command fails.
 * @param {string[]} words
 */
export function command(...words) {
  return execFileSync(setting("AFFECTGRAPH"), words, { encoding: "utf8", stdio: "pipe" });
}

/**
 * The end of a link to a folder, made without the editor.
 * @param {string} folder
 */
export function linkTo(folder) {
  const archive = execFileSync("zip", ["-qr", "-", basename(folder)], { cwd: join(folder, "..") });
  return `#project=${archive.toString("base64url")}`;
}
