const names = (count) => Array.from({ length: count }, (_, index) => `(?<n${index}>a)`).join("");

const LIMITS = [
  [262_144, (count) => "a".repeat(count), "the pattern is longer than 256 KiB"],
  [100, (count) => `${"(?=".repeat(count)}a${")".repeat(count)}`, "groups are nested more than 100 deep"],
  [1000, (count) => `${"(?!b)".repeat(count)}a`, "the pattern has more than 1,000 lookarounds"],
  [1000, (count) => "\\p{Lu}".repeat(count), "the pattern has more than 1,000 Unicode properties"],
  [250, names, "the pattern has more than 250 named groups"],
  [250, (count) => `(?<n>a)${"\\k<n>".repeat(count)}`, "the pattern has more than 250 references by name"],
  [44, (count) => `${"(".repeat(count)}a${"){2}".repeat(count)}`, "the nested counts are too large"],
];

export default LIMITS.flatMap(([limit, patternOf, cause]) => [
  {
    description: `just before ${cause}`,
    schema: { pattern: patternOf(limit) },
    // The largest patterns take more work than the default allows, and more memory than an edge worker has.
    options: { limits: { work: 100_000_000, memoryBytes: 2 ** 28 } },
    data: "-",
    expect: { errors: [{ code: "pattern" }] },
  },
  {
    description: cause,
    schema: { pattern: patternOf(limit + 1) },
    expect: { findings: [{ code: "invalid_pattern", message: { $includes: cause } }] },
  },
]);
