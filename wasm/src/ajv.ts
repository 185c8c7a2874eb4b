export { Ajv, Ajv as default } from "./ajv/ajv.js";
export type * from "./ajv/types.js";
