import { loadEngine } from "./engine.js";

export { answer } from "./engine.js";
export { GaveUp, InputError, NoPath } from "./errors.js";
export { Grid } from "./grid.js";
export { Puzzle } from "./puzzle.js";
export { Graph, Lock, Perm, Slide, Switches, Words } from "./puzzles.js";
export { Space } from "./space.js";

await loadEngine();
