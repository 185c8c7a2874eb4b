import { pretty } from "../text/format.js";
import type { Example } from "../view.js";
import { orderSchema } from "./order.js";

const example = (name: string, schema: string, data: string): Example<"schema" | "data" | "dialect"> => ({
  name,
  inputs: { schema, data, dialect: "2020-12" },
});

const order = (email: string, shipping: string, quantity: number) =>
  pretty({
    id: "ord_1042",
    email,
    shipping,
    items: [
      { sku: "LAMP-01", quantity: 2, price: 19.99 },
      { sku: "DESK-07", quantity, price: 249 },
    ],
  });

const payment = (method: string, field: string, pattern: string) => ({
  required: ["method", field],
  properties: { method: { const: method }, [field]: { type: "string", pattern } },
});

export const examples = [
  example("An order with mistakes", orderSchema, order("orders(at)example.com", "overnight", 0)),
  example("A valid order", orderSchema, order("orders@example.com", "express", 1)),
  example(
    "Tagged union",
    pretty({
      type: "object",
      oneOf: [payment("card", "last4", "^\\d{4}$"), payment("bank", "iban", "^[A-Z]{2}\\d+$")],
    }),
    pretty({ method: "card", last4: "42" }),
  ),
  example(
    "Exact numbers",
    `{
  "properties": {
    "price": { "multipleOf": 0.01 },
    "id": { "maximum": 9007199254740992 }
  }
}`,
    '{\n  "price": 19.99,\n  "id": 9007199254740993\n}',
  ),
  example(
    "A smuggled key",
    pretty({ properties: { role: { const: "viewer" } } }),
    '{\n  "role": "admin",\n  "role": "viewer"\n}',
  ),
  example(
    "A pattern that hangs RegExp",
    pretty({ properties: { name: { pattern: "^(a+)+$" } } }),
    pretty({ name: `${"a".repeat(200)}!` }),
  ),
];
