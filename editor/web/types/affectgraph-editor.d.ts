/** Fetches the editor's WebAssembly, and runs its `main`. The build writes this module. */
export default function init(): Promise<unknown>;
