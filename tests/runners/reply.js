// The twin of tests/native/reply/cases_test.cpp.
export default async function run({ createReplyGuard, lintSchema }, test) {
  if (test.call === "lint") return lintSchema(test.schema, test.options);
  const guard = createReplyGuard(test.schema, test.options);
  if (test.call === "providerSchema") return { schema: guard.providerSchema, findings: guard.findings };
  if (test.call === "outputFormat" || test.call === "tool") return guard[test.call](test.api);
  if (test.call === "encode") {
    const encoded = guard.encode(test.value);
    return { encoded, reading: guard.read(JSON.stringify(encoded.reply)) };
  }
  if (test.call === "run") {
    const { outcome, reason, attempts } = await guard.run(({ attempt }) => test.replies[attempt - 1], test.limits);
    return {
      end: reason ?? outcome,
      attempts: attempts.map(({ outcome, correction = "" }) => ({ outcome, correction })),
    };
  }
  return guard.read(test.reply);
}
