import { buildPackage } from "./build/package.js";
import { buildSite, serveSite } from "./build/site.js";

export async function buildAll() {
  await buildPackage();
  await buildSite();
}

export async function start() {
  await buildAll();
  const { PORT } = process.env;
  console.log(`The playground is at ${await serveSite(PORT ? Number(PORT) : undefined)} (Ctrl+C stops it).`);
}
