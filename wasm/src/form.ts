export { type BoundForm, bindForm, type FormOptions } from "./form/bind.js";
