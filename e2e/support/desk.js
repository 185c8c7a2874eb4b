// The example worker of web/worker in workerd, with mocks on the loopback address behind it.
import { startWorker } from "./workerd.js";

/** The nodes of the support-desk map that have a back end. */
export const NODES = ["triage", "billing", "approvals", "engineering", "on_call", "sales", "accounts"];

/** `source` wraps the worker, and `bindings` are its variables. Returns its `fetch`. */
export const startDesk = (test, source, bindings) =>
  startWorker(test, { source }, { bindings, outboundService: { network: { allow: ["127.0.0.1/32"] } } });
