import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { LoadError, Program } from "affectgraph";
import { chromium } from "playwright-core";
import * as vite from "vite";
import { data, textOf } from "./support.js";

const TYPES: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const server = createServer((request, response) => {
  const path = join(".", decodeURIComponent(new URL(request.url ?? "", "http://localhost").pathname));
  readFile(path).then(
    (bytes) => response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(bytes),
    () => (path.startsWith("app") ? response.end("<!DOCTYPE html>") : response.writeHead(404).end()),
  );
}).listen(0, "127.0.0.1");
await once(server, "listening");
const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
after(async () => {
  await browser.close();
  server.close();
});

/** The first thing that a page logs, or else its error. */
async function logged(url: string, blocked?: string): Promise<string> {
  const page = await browser.newPage();
  if (blocked) await page.route(blocked, (route) => route.fulfill({ status: 404 }));
  const first = new Promise<string>((resolve) => {
    page.on("console", (message) => message.type() === "log" && resolve(message.text()));
    page.on("pageerror", (error) => resolve(String(error)));
    setTimeout(resolve, 120_000, "nothing was logged").unref();
  });
  await page.goto(url, { timeout: 120_000 });
  return first.finally(() => page.close());
}

const imports = `<script type="importmap">{ "imports": { "affectgraph": "/node_modules/affectgraph/dist/web.js" } }</script>`;
const provideText = `globalThis.text = ${JSON.stringify(textOf("graphs/mind_module/mind.ron"))};`;
const firstPage = `<meta charset="utf-8"><script>${provideText}</script><script type="module" src="./first-example.js"></script>`;
const input = provideText + readFileSync("tests/first-example.js", "utf8");
const inNode = execFileSync(process.execPath, ["--input-type=module"], { input, encoding: "utf8" }).trim();

test("the first example runs on a plain page, as in Node.js", async () => {
  writeFileSync("tests/first.html", imports + firstPage);
  assert.ok(Number(inNode) > 0);
  assert.equal(await logged(`${site}/tests/first.html`), inNode);
  assert.match(await logged(`${site}/tests/first.html`, "**/*.wasm"), /affectgraph\.wasm cannot be loaded/);
});

test("it runs through Vite with no settings, both built and in development", async () => {
  mkdirSync("game", { recursive: true });
  writeFileSync("game/index.html", firstPage);
  cpSync("tests/first-example.js", "game/first-example.js");
  await vite.build({ root: "game", base: "./", logLevel: "error" });
  assert.equal(await logged(`${site}/game/dist/index.html`), inNode);

  const development = await vite.createServer({
    root: "game",
    logLevel: "error",
    server: { host: "127.0.0.1", port: 0 },
  });
  try {
    await development.listen();
    assert.equal(await logged(development.resolvedUrls?.local[0] ?? ""), inNode);
  } finally {
    await development.close();
  }
});

test("the shared scene gives its digest in a browser, which has no disk", async () => {
  const page = (script: string) => {
    writeFileSync(
      "page.html",
      `${imports}<script type="module">import { Program } from "affectgraph"; ${script}</script>`,
    );
    return logged(`${site}/page.html`);
  };
  const scene = `import { finalDigest, firstHalf } from "./built/scene.js";
    console.log(finalDigest(firstHalf(await Program.fetch("data/bindings/scene/mind.ron"))));`;
  assert.equal(await page(scene), textOf("bindings/scene/digest.txt").trim());
  assert.match(await page(`Program.load("mind.ron");`), /use `await Program.fetch\(url\)`/);
});

test("the manual's page fetches a graph with its includes", async () => {
  const page = /```html\n(.*?)```/s.exec(textOf("docs/javascript.md"))?.[1] ?? "";
  writeFileSync(data("index.html"), page.replace("./node_modules", "/node_modules"));
  assert.equal(await logged(`${site}/data/index.html`), Program.load(data("graphs/occ/mind.ron")).name);
});

test("a fetch takes odd names, stays on its server, and says what is missing", async () => {
  mkdirSync("app/my minds", { recursive: true });
  const including = (file: string) => {
    writeFileSync("app/my minds/a.ron", `Graph(format: 1, includes: [(file: "${file}")], nodes: {})`);
    return Program.fetch(`${site}/app/my minds/a.ron`);
  };
  writeFileSync("app/é #1.ron", `Graph(format: 1, nodes: {"Pain": Drive()})`);
  assert.deepEqual((await including("../é #1.ron")).nodes, ["Pain"]);
  await assert.rejects(including("gone.ron"), { name: "LoadError", line: 1, message: /answered with a web page/ });
  await assert.rejects(including(`${site}/data/graphs/occ/mind.ron`), /answered 404/);
  await assert.rejects(
    Program.fetch(`${site}/gone.ron`),
    (error) => error instanceof LoadError && error.file === "/gone.ron",
  );
});
