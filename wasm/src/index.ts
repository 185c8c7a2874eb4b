export type * from "./decide/documents.js";
export type * from "./decide/evaluation.js";
export * from "./validate.js";
