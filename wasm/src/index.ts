export * from "./cartridge/index.js";
export * from "./contract/index.js";
export type * from "./decide/documents.js";
export type * from "./decide/evaluation.js";
export type * from "./route/decision.js";
export type * from "./route/map.js";
export { checkRouteMap, createRouter, type Router } from "./route/router.js";
export * from "./validate.js";
