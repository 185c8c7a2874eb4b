// Random patterns over a few characters, so that random subjects often match them.

const CHARACTERS = ["a", "a", "a", "b", "b", "c", "1", "-", " ", "\n", "é", "😀"];
const CLASSES = String.raw`. . \d \D \w \W \s \S [ab] [^a] [a-c] [^\s\d] [\w-] [] [^] [é-😀] \p{L} \P{Ll} \x61 \u0062 \u{1F600} \ud83d\ude00 \ud83d`;
const QUANTIFIERS = "* * + + ? ? {2} {3} {0} {1} {2,} {0,2} {1,3} {2,4} {3,} {0,70000}".split(" ");

export function randomPattern(random) {
  const hasReferences = random.chance(0.25);
  let groups = 0;
  const quantified = (atom) =>
    random.chance(0.4) ? `${atom}${random.pick(QUANTIFIERS)}${random.chance(0.2) ? "?" : ""}` : atom;
  function term(depth) {
    const kind = random.below(depth > 0 ? 15 : 10);
    if (kind < 4) return quantified(random.pick(CHARACTERS));
    if (kind < 8) return quantified(random.pick(CLASSES.split(" ")));
    if (kind < 9) return random.pick(["^", "$", "\\b", "\\B"]);
    if (kind < 10) return hasReferences && groups > 0 ? quantified(`(?:\\${1 + random.below(groups)})`) : "a";
    if (kind < 12) return `(?${random.pick(["=", "!", "<=", "<!"])}${disjunction(depth - 1)})`;
    const opening = random.pick(["(", "(", "(?:", `(?<g${groups}>`]);
    if (opening !== "(?:") groups++;
    return quantified(`${opening}${disjunction(depth - 1)})`);
  }
  const alternative = (depth) => random.list(3, () => term(depth)).join("");
  const disjunction = (depth) => alternative(depth) + (random.chance(0.3) ? `|${disjunction(depth)}` : "");
  const body = term(2) + disjunction(random.below(3));
  const reference = hasReferences && groups > 0 ? `\\${1 + random.below(groups)}` : "";
  return `${random.chance(0.6) ? "^" : ""}${body}${reference}${random.chance(0.6) ? "$" : ""}`;
}

export function randomSubject(random) {
  const alphabet = random.pick([["a"], ["a", "b"], CHARACTERS, [...CHARACTERS, "\ud83d", "Z"]]);
  return random.list(8, () => random.pick(alphabet)).join("");
}

/** RegExp's verdict. It is asked at each code point, because V8's own search also starts inside surrogate pairs. */
export function regExpFinds(source, subject, flags = "u") {
  const sticky = new RegExp(source, `${flags}y`);
  for (let start = 0; start <= subject.length; start += subject.codePointAt(start) > 0xffff ? 2 : 1) {
    sticky.lastIndex = start;
    if (sticky.test(subject)) return true;
  }
  return false;
}
