export * from "./cartridge.js";
export * from "./digest.js";
export type * from "./types.js";
