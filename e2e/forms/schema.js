export const schema = {
  type: "object",
  properties: {
    email: { title: "Email", type: "string", format: "email" },
    age: { title: "Age", type: "integer", minimum: 18 },
    address: {
      type: "object",
      properties: {
        zip: {
          title: "Postcode",
          type: "string",
          pattern: "^[0-9]{5}$",
          errorMessage: { pattern: "Use <b>five</b> digits" },
        },
      },
      required: ["zip"],
    },
  },
  required: ["email", "age", "address"],
};

export const NAMES = ["email", "age", "address.zip"];
export const BLANK = { email: "", age: "", address: { zip: "" } };

export function submitted(value) {
  globalThis.submitted = value;
}
