export * from "./contract.js";
export type * from "./types.js";
