import { buildPackage } from "./build/package.js";
import { serveSite } from "./build/site.js";

export async function start() {
  await buildPackage();
  console.log(`The demo page is at ${await serveSite(Number(process.env.PORT ?? 8080))}`);
}
