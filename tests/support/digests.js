import { createHash } from "node:crypto";

export const sha256 = (data) => `sha256:${createHash("sha256").update(data).digest("hex")}`;
