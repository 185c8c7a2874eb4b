// Shorthands for the files in tests/cases/reply/.

export const closed = (properties, required = Object.keys(properties)) => ({
  type: "object",
  properties,
  required,
  additionalProperties: false,
});

export const string = { type: "string" };
export const order = closed({ name: string, qty: { type: "integer", minimum: 1 } });
export const lamp = { name: "lamp", qty: 2 };
export const LAMP = JSON.stringify(lamp);
export const DESK = '{"name":"desk","qty":5}';

/** The reading has this value and, if any are named, exactly these repairs. */
export const value = (expected, ...repairs) => ({
  outcome: "value",
  value: { $exactly: expected },
  ...(repairs.length > 0 && { repairs: repairs.map((code) => ({ code })) }),
});

/** A group from rows of a description, a reply, and an expected reading or just its outcome. */
export const replies = (description, schema, rows, options) => ({
  description,
  schema,
  options,
  tests: rows.map(([description, reply, expect]) => ({
    description,
    reply,
    expect: typeof expect === "string" ? { outcome: expect, value: { $absent: true } } : expect,
  })),
});
