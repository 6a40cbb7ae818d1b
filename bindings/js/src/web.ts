// The entry for browsers and bundlers. Whoever imports it waits until the WebAssembly is ready.

import { AffectgraphError } from "./errors.js";
import init from "./native.js";

export * from "./index.js";

// Bundlers know this form, and copy the file.
const url = new URL("./affectgraph.wasm", import.meta.url);
try {
  await init({ module_or_path: url });
} catch (cause) {
  const message = `${url.href} cannot be loaded; check that the server has it, and that the browser has WebAssembly SIMD`;
  throw new AffectgraphError("Unavailable", message, { cause });
}
