import { readFileSync } from "node:fs";
import { join } from "node:path";

/** The folder with the outside test data, if there is one. */
export const dataFolder = process.env.GATEHOUSE_TEST_DATA;

/** Options for a test that needs it. */
export const needsData = { skip: dataFolder ? false : "GATEHOUSE_TEST_DATA is not set" };

export const readData = (...path) => readFileSync(join(dataFolder, ...path), "utf8");

export const readDataLines = (...path) =>
  readData(...path)
    .split("\n")
    .filter(Boolean);
