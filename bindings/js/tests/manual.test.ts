import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { data, textOf } from "./support.js";

for (const page of ["docs/javascript.md", "bindings/js/README.md"]) {
  test(`the examples in ${page} print what it says`, () => {
    const blocks = Array.from(textOf(page).matchAll(/^```(\w+)\n(.*?)^```/gms), ([, kind, text]) => ({ kind, text }));
    assert.ok(blocks.some(({ kind }) => kind === "js"));
    for (const [index, { kind, text }] of blocks.entries()) {
      if (kind !== "js") continue;
      const printed = execFileSync(process.execPath, ["--input-type=module"], {
        input: text,
        cwd: data("."),
        encoding: "utf8",
      });
      const next = blocks[index + 1];
      if (next?.kind === "text") assert.equal(printed, next.text);
      else assert.ok(Number(printed) > 0, printed);
    }
  });
}
