export { Cast } from "./cast.js";
export { AffectgraphError, type ErrorCode, LoadError } from "./errors.js";
export { idOfName, idOfTags } from "./ids.js";
export { Program } from "./program.js";
export type * from "./types.js";
export { World } from "./world.js";
export { Worlds } from "./worlds.js";
