// Fetches the editor, and starts it.

import init from "./affectgraph-editor.js";
import { loading, stopped } from "./page.js";

loading();
try {
  await init();
} catch (error) {
  stopped(
    String(error),
    "Check the connection and reload. It needs Chrome 96, Firefox 89 or Safari 16.4, or a later one.",
  );
}
