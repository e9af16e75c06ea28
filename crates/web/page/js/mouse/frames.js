/** @file Reading the frames of a run. */

/** @type {(replay: import("../types.js").RunReplay, frame: number) => number} */
export const motionsAt = ({ frames }, frame) => frames[frame].motions ?? frame;
