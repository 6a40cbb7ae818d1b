// The editor in Chromium, used as a designer would. What it holds is judged by what it gives as a download.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, Visit, command, linkTo } from "./browser.js";

/** @typedef {import("./browser.js").Tab} Tab */

const GUARD = join(ROOT, "editor/web/tests/guard");
const FIXTURES = join(ROOT, "tests/fixtures");

// The canvas has no elements, so these are places in a window of 1366 × 768 that shows the guard.
const AT = /** @type {const} */ ({
  shovesPort: [476, 278],
  anger: [880, 275],
  weight: [638, 278],
  fireFirstStimulus: [100, 113],
  file: [25, 15],
  deleteScenario: [70, 265],
  tuneTab: [1319, 48],
  tune: [1193, 152],
  accept: [1115, 152],
  include: [1135, 447],
  chooseInclude: [910, 378],
  importSheet: [915, 106],
  exportSheet: [1015, 106],
  chooseSheet: [470, 385],
  apply: [810, 440],
  deleteFirstProject: [892, 411],
});

/** @param {string[]} parts */
const text = (...parts) => readFileSync(join(...parts), "utf8");

/** Each file of a folder, at any depth, with its text. @param {string} folder */
function contents(folder) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".ron"));
  return Object.fromEntries(names.map((name) => [name, text(folder, name)]));
}

/** It is paused, since drawing without a graphics card is slow. @param {Visit} visit */
async function guard(visit) {
  const tab = await visit.open(linkTo(GUARD));
  await tab.isTitled("guard/mind.ron");
  await tab.press("Space");
  return tab;
}

/** A new wire has the weight 0.5. @param {Tab} tab */
const wire = (tab) => tab.drag(AT.shovesPort, AT.anger);

/** @param {Tab} tab @param {string} weight */
async function weigh(tab, weight) {
  await tab.doubleClick(AT.weight);
  await tab.enter(weight);
}

/** @param {Tab} tab */
const weightIn = async (tab) =>
  /"Shove", to: "Anger", weight: ([\d.]+)/.exec(text(await tab.unpacked(), "mind.ron"))?.[1];

test("a first visit plays a shipped model, which is kept whole from its first edit", async (context) => {
  const visit = await Visit.begin(context);
  const tab = await visit.open();
  await tab.isTitled("Mind Module");
  const clock = () => tab.page.screenshot({ clip: { x: 1222, y: 670, width: 140, height: 20 } });
  const before = await clock();
  await tab.frames(5);
  assert.notDeepEqual(await clock(), before);
  await tab.press("Space");
  await tab.photograph("first-visit");
  await tab.click(AT.fireFirstStimulus);
  await tab.says(/now keeps your work as mind_module/);
  await visit.quit();

  const again = await visit.open();
  await again.isTitled("mind_module/mind.ron");
  await again.press("Space");
  command("new", join(visit.folder, "shipped"), "--from", "mind_module");
  const [kept, shipped] = [contents(await again.unpacked()), contents(join(visit.folder, "shipped"))];
  const changed = Object.keys({ ...kept, ...shipped }).filter((name) => kept[name] !== shipped[name]);
  assert.deepEqual(changed, ["teresa.scenario.ron"]);
  const hugs = (/** @type {typeof kept} */ files) => files["teresa.scenario.ron"]?.split('stimulus: "Hug"').length ?? 0;
  assert.equal(hugs(kept), hugs(shipped) + 1);
});

test("a wire and its weight outlast a reload, and the command passes the download", async (context) => {
  const tab = await guard(await Visit.begin(context));
  assert.throws(() => command("run", join(GUARD, "shove.scenario.ron")));
  await wire(tab);
  await weigh(tab, "0.8");
  await tab.page.reload();
  await tab.started();
  await tab.press("Space");
  await tab.photograph("reloaded");
  const folder = await tab.unpacked();
  assert.match(command("run", join(folder, "shove.scenario.ron")), /1 of 1 expectation met/);
  const edges = '    edges: [\n        Push(from: "Shove", to: "Anger", weight: 0.8),\n    ],\n';
  const graph = text(GUARD, "mind.ron").replace("    layout", `${edges}    layout`);
  assert.deepEqual(contents(folder), { ...contents(GUARD), "mind.ron": graph });
});

test("a damaged or oversized link gives a message, and loses no work", async (context) => {
  const visit = await Visit.begin(context);
  const tab = await guard(visit);
  await wire(tab);
  const [link, broken] = [linkTo(GUARD), join(visit.folder, "guard")];
  /** @param {string} graph */
  const linkWith = (graph) => {
    cpSync(GUARD, broken, { recursive: true });
    writeFileSync(join(broken, "mind.ron"), graph);
    return linkTo(broken);
  };
  /** @type {[string, RegExp][]} */
  const cases = [
    [link.slice(0, -200), /damaged, or was cut short/],
    [`#project=${"A".repeat(500_000)}`, /500000 characters, and the limit is 32000/],
    ["#proj", /damaged, or was cut short/],
    [linkWith(" ".repeat(5 << 20)), /more than 1 MB/],
    [linkWith("Graph(format: 1,\n  nodes: {7})"), /mind\.ron:2:11/],
  ];
  for (const [index, [fragment, message]] of cases.entries()) {
    await tab.page.goto(visit.address + fragment);
    await tab.says(message);
    await tab.frames();
    await tab.photograph(`bad-link-${index}`);
    await tab.press("Escape");
  }
  assert.equal(await weightIn(tab), "0.5");
  await visit.quit();

  const fresh = await visit.open(link.slice(0, 99));
  await fresh.says(/damaged/);
  await fresh.press("Escape", "Space");
  assert.equal(await weightIn(fresh), "0.5");
  // The same project without the wire becomes a second one.
  await fresh.page.goto(visit.address + link);
  await fresh.isTitled("guard-2/mind.ron");
});

test("a shared link opens in another browser", async (context) => {
  const visit = await Visit.begin(context);
  const tab = await guard(visit);
  await wire(tab);
  await tab.press("Control+k");
  await tab.photograph("share");
  await tab.press("Enter");
  await tab.says(/Copied the link/);
  const link = await tab.page.evaluate(() => navigator.clipboard.readText());
  const sent = contents(await tab.unpacked());
  await visit.quit();
  const friend = await (await Visit.begin(context)).open(link.replace(visit.address, ""));
  await friend.isTitled("guard/mind.ron");
  assert.deepEqual(contents(await friend.unpacked()), sent);
});

test("archives, folders, loose files and recordings come by picker or drop", async (context) => {
  const visit = await Visit.begin(context);
  const tab = await guard(visit);
  const at = (/** @type {string} */ name) => join(visit.folder, name);

  execFileSync("zip", ["-qr", at("Night watch.zip"), "."], { cwd: GUARD });
  await tab.choose(at("Night watch.zip"));
  await tab.isTitled("night_watch/mind.ron");
  assert.deepEqual(contents(await tab.unpacked()), contents(GUARD));

  cpSync(GUARD, at("sentry"), { recursive: true });
  await tab.drop(at("sentry"));
  await tab.isTitled("sentry/mind.ron");
  // As Notepad saves it.
  writeFileSync(at("more.scenario.ron"), `\uFEFF${text(GUARD, "shove.scenario.ron").replaceAll("\n", "\r\n")}`);
  await tab.drop(at("more.scenario.ron"));
  await tab.frames(6);
  const both = { ...contents(GUARD), "more.scenario.ron": text(at("more.scenario.ron")) };
  assert.deepEqual(contents(await tab.unpacked()), both);
  await tab.click(AT.file, AT.deleteScenario);
  assert.deepEqual(contents(await tab.unpacked()), contents(GUARD));
  await tab.press("Control+z");
  assert.deepEqual(contents(await tab.unpacked()), both);

  await tab.choose(["mind.ron", "first.scenario.ron"].map((name) => join(ROOT, "graphs/starter", name)));
  await tab.isTitled("starter/mind.ron");
  await tab.drop(join(FIXTURES, "v1-bite.recording"));
  await tab.isTitled("v1-bite.recording");
  await tab.drop(join(FIXTURES, "weights.csv"));
  await tab.says(/weights\.csv: this is not a graph.*use Import/);
  await tab.drop(join(FIXTURES, "v1-world.snapshot"));
  await tab.says(/v1-world\.snapshot: .*snapshot/);
  await tab.press("Escape", "Control+o");
  await tab.photograph("open");
});

test("a sheet goes out as a download, and comes back by the picker", async (context) => {
  const tab = await guard(await Visit.begin(context));
  await wire(tab);
  await tab.press("Control+2");
  await tab.click(AT.exportSheet);
  await tab.photograph("export");
  const sheet = await tab.download(() => tab.press("Enter"));
  writeFileSync(sheet, text(sheet).replace("0.5", "0.25"));
  await tab.click(AT.importSheet);
  await tab.photograph("import");
  await tab.choose(sheet, () => tab.click(AT.chooseSheet));
  await tab.frames(6);
  await tab.photograph("import-preview");
  await tab.click(AT.apply);
  assert.equal(await weightIn(tab), "0.25");
});

test("a chosen file is included, nodes are pasted, and the download has both", async (context) => {
  const visit = await Visit.begin(context);
  const tab = await guard(visit);
  const part = 'Graph(format: 1, nodes: {"Hunger": Drive()})';
  writeFileSync(join(visit.folder, "needs.ron"), part);
  await tab.click(AT.include);
  await tab.choose(join(visit.folder, "needs.ron"), () => tab.click(AT.chooseInclude));
  await tab.frames(6);
  await tab.press("Enter", "Control+c", "Control+v");
  const folder = await tab.unpacked();
  assert.equal(text(folder, "parts/needs.ron"), part);
  assert.match(text(folder, "mind.ron"), /file: "parts\/needs\.ron".*"Hunger 2": Drive/s);
  command("check", folder);
});

test("a second tab follows the first, and a project is renamed and deleted", async (context) => {
  const visit = await Visit.begin(context);
  const [first, second] = [await guard(visit), await guard(visit)];
  await wire(first);
  await second.says(/Reloaded mind\.ron.*Shove to Anger is new/);
  await weigh(second, "0.3");
  await first.says(/went from 0\.5 to 0\.3/);
  await second.page.close();

  await first.press("Control+Shift+s", "Control+a");
  await first.enter("Gate keeper");
  await first.isTitled("gate_keeper/mind.ron");
  assert.equal(await weightIn(first), "0.3");
  await first.press("Control+o");
  await first.click(AT.deleteFirstProject);
  await first.press("Enter");
  await first.isTitled("Untitled");
  assert.deepEqual(
    await first.page.evaluate(() => Object.keys(localStorage).filter((key) => key.endsWith(".ron"))),
    [],
  );
});

test("with the storage full, the editor says so, asks before leaving, and still gives the work", async (context) => {
  const tab = await guard(await Visit.begin(context));
  await tab.page.evaluate(() => {
    for (let size = 1 << 22; size >= 1; size >>= 1) {
      try {
        localStorage.other = (localStorage.other ?? "") + "x".repeat(size);
      } catch {
        // A smaller piece may fit.
      }
    }
  });
  await wire(tab);
  await tab.says(/storage for this page is full/);
  await tab.frames();
  await tab.photograph("full");
  await tab.press("Escape");
  const asked = tab.page.waitForEvent("dialog");
  await tab.page.close({ runBeforeUnload: true });
  await (await asked).dismiss();
  assert.equal(await weightIn(tab), "0.5");
});

test("Tune finds the weight, and the page answers during a survey that would take minutes", async (context) => {
  const visit = await Visit.begin(context);
  const tab = await guard(visit);
  await wire(tab);
  await tab.click(AT.tuneTab, AT.tune);
  await tab.frames(20);
  await tab.photograph("tune");
  await tab.click(AT.accept);
  assert.match(command("run", join(await tab.unpacked(), "shove.scenario.ron")), /1 of 1 expectation met/);

  const village = join(visit.folder, "village");
  command("new", village, "--from", "ushida");
  await tab.drop(village);
  await tab.isTitled("village/mind.ron");
  await tab.drop(join(village, "hour.scenario.ron"));
  await tab.frames();
  await tab.press("Space", "Control+3");
  await tab.frames(10);
  await tab.photograph("survey");
  assert.ok(existsSync(await tab.download()));
  // Each turn of the work asks for the next with a message, so this shows that the work had not ended.
  await tab.page.evaluate(() => new Promise((resolve) => (MessagePort.prototype.postMessage = resolve)));
});

test("an archive, a link and a browser's storage from the first release with this editor open whole", async (context) => {
  const visit = await Visit.begin(context);
  const tab = await visit.open();
  // A page of the same host, on which the editor does not run.
  await tab.page.route("**/blank", (route) =>
    route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="icon.svg">' }),
  );
  const stored = JSON.parse(text(FIXTURES, "v2-browser-storage.json"));
  await tab.page.goto(`${visit.address}blank`);
  await tab.page.evaluate((stored) => Object.assign(localStorage, stored), stored);
  await tab.page.goto(visit.address);
  await tab.started();
  await tab.isTitled("guard/mind.ron");
  const kept = await tab.unpacked();
  assert.match(command("run", join(kept, "shove.scenario.ron")), /1 of 1 expectation met/);

  // These hold the same files, so they lead back to the stored project and make no second one.
  const link = () => tab.page.goto(visit.address + text(FIXTURES, "v2-guard.link").trim());
  for (const open of [link, () => tab.drop(join(FIXTURES, "v2-guard.zip"))]) {
    await tab.drop(join(FIXTURES, "v1-bite.recording"));
    await tab.isTitled("v1-bite.recording");
    await open();
    await tab.isTitled("guard/mind.ron");
  }
});
