// A case has a `schema` and perhaps `options`, and then one of:
// - `data`: the result is that of reading it, with `messages`, the errors' sentences for people;
// - `target`: the result is {schema}, converted.

export default function run({ compile }, test) {
  const validator = compile(test.schema, test.options);
  if ("target" in test) return { schema: validator["~standard"].jsonSchema.input({ target: test.target }) };
  const result = validator.read(test.data);
  return { ...result, messages: result.errors.map(({ message }) => message) };
}
