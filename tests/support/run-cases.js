// Runs in Node, browsers and workerd alike.

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

function same(actual, expected) {
  if (typeof expected !== "object" || expected === null) return actual === expected;
  if (typeof actual !== "object" || actual === null || Array.isArray(actual) !== Array.isArray(expected)) return false;
  const keys = Object.keys(expected);
  return (
    keys.length === Object.keys(actual).length &&
    keys.every((key) => Object.hasOwn(actual, key) && same(actual[key], expected[key]))
  );
}

/** The twin of `matches` in tests/native/support/cases.cpp. */
export function matches(actual, expected) {
  if (Array.isArray(expected)) {
    return (
      Array.isArray(actual) &&
      actual.length === expected.length &&
      expected.every((item, index) => matches(actual[index], item))
    );
  }
  if (!isObject(expected)) return actual === expected;
  if ("$absent" in expected) return actual === undefined;
  if ("$exactly" in expected) return same(actual, expected.$exactly);
  if ("$includes" in expected) return typeof actual === "string" && actual.includes(expected.$includes);
  if ("$near" in expected) return typeof actual === "number" && Math.abs(actual - expected.$near) < 1e-9;
  if ("$has" in expected || "$lacks" in expected) {
    const has = (wanted) => actual.some((item) => matches(item, wanted));
    return Array.isArray(actual) && (expected.$has ?? []).every(has) && !(expected.$lacks ?? []).some(has);
  }
  return (
    isObject(actual) &&
    Object.entries(expected).every(([key, value]) =>
      matches(Object.hasOwn(actual, key) ? actual[key] : undefined, value),
    )
  );
}

/** Returns a line for each case that failed. A DefinitionError is the result `{valid: false, findings}`. */
export async function runCases(library, run, cases) {
  const failures = [];
  for (const test of cases) {
    let actual;
    try {
      actual = await run(library, test);
    } catch (error) {
      actual =
        error instanceof library.DefinitionError ? { valid: false, findings: error.findings } : `threw ${error?.stack}`;
    }
    if (!matches(actual, test.expect)) {
      failures.push(
        `${test.description}\n  expected ${JSON.stringify(test.expect)}\n  but got ${JSON.stringify(actual)?.slice(0, 3000)}`,
      );
    }
  }
  return failures;
}
