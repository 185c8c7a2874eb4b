import { pretty } from "../text/format.js";
import type { Example } from "../view.js";
import { orderSchema } from "./order.js";
import { seededRandom } from "./random.js";

const random = seededRandom(2026);
const upTo = (most: number) => 1 + Math.floor(random() * most);
const listOf = <Item>(length: number, make: (index: number) => Item) => Array.from({ length }, (_, at) => make(at));

/** Every tenth of the documents has a mistake. */
function example(
  name: string,
  schema: string,
  length: number,
  make: (isWrong: boolean) => unknown,
): Example<"schema" | "documents"> {
  const documents = listOf(length, (index) => JSON.stringify(make(index % 10 === 9))).join("\n");
  return { name, inputs: { schema, documents } };
}

const EVENTS = ["click", "scroll", "view", "search", "purchase", "refund"];

const eventSchema = pretty({
  oneOf: EVENTS.map((kind) => ({
    type: "object",
    required: ["kind", "at", `${kind}_id`],
    properties: { kind: { const: kind }, at: { type: "integer" }, [`${kind}_id`]: { type: "string" } },
  })),
});

const trackSchema = pretty({
  type: "array",
  items: {
    type: "array",
    prefixItems: [180, 90].map((limit) => ({ type: "number", minimum: -limit, maximum: limit })),
    items: false,
  },
});

export const examples = [
  example("Orders", orderSchema, 100, (isWrong) => ({
    id: `ord_${upTo(99999)}`,
    email: `customer${upTo(999)}@example.com`,
    shipping: isWrong ? "overnight" : "standard",
    items: listOf(upTo(5), () => ({ sku: `SKU-${upTo(999)}`, quantity: upTo(9), price: upTo(20000) / 100 })),
  })),
  example("Tagged events", eventSchema, 100, (isWrong) => {
    const kind = EVENTS[upTo(EVENTS.length) - 1];
    return { kind, at: isWrong ? "now" : 1_700_000_000 + upTo(1e7), [`${kind}_id`]: `e${upTo(1e6)}` };
  }),
  example("Coordinates", trackSchema, 20, (isWrong) =>
    listOf(50, (index) => [upTo(1_800_000) / 1e4, isWrong && index === 25 ? 91 : upTo(900_000) / 1e4]),
  ),
];
