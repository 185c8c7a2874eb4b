// Formats against Node's own readers, and against RFC 3986's grammar written out as a RegExp.
import assert from "node:assert/strict";
import { isIPv4, isIPv6 } from "node:net";
import { test } from "node:test";
import { domainToASCII } from "node:url";
import { compile } from "json-gatehouse/validate";
import { seeded } from "../../support/random.js";

function assertAgrees(format, makeText, isValid) {
  const random = seeded(1);
  const validator = compile({ format });
  const texts = Array.from({ length: 30_000 }, () => makeText(random));
  assert.deepEqual(texts.filter((text) => validator.isValid(text) !== isValid(text)).slice(0, 5), []);
  const valid = texts.filter((text) => isValid(text)).length;
  assert.ok(valid > 100 && valid < texts.length - 100, `${valid} are valid`);
}

const joined = (most, parts, separator) => (random) => random.list(most, () => random.pick(parts)).join(separator);

test("ipv4", () => assertAgrees("ipv4", joined(5, ["0", "9", "10", "255", "256", "01", "", "a"], "."), isIPv4));

test("ipv6", () =>
  assertAgrees("ipv6", joined(10, ["0", "1", "ab", "FFFF", "0000", "", "", "12345", "1.2.3.4"], ":"), isIPv6));

test("date", () => {
  const padded = (number, length) => String(number).padStart(length, "0");
  assertAgrees(
    "date",
    ({ below }) => `${padded(below(200) * 50 + below(3), 4)}-${padded(below(14), 2)}-${padded(below(33), 2)}`,
    (text) => new Date(text).toJSON()?.slice(0, 10) === text,
  );
});

test("uri and uri-reference", () => {
  const plain = String.raw`[\w.~!$&'()*+,;=-]|%[\da-f]{2}`;
  const inPath = `(?:${plain}|[:@])`;
  const host = String.raw`\[(?:::1|v[\da-f]+\.[\w.~!$&'()*+,;=:-]+)\]|(?:${plain})*`;
  const segments = `(?:/${inPath}*)*`;
  const rooted = String.raw`//(?:(?:${plain}|:)*@)?(?:${host})(?::\d*)?${segments}|/(?:${inPath}+${segments})?`;
  const tail = String.raw`(?:\?(?:${inPath}|[/?])*)?(?:#(?:${inPath}|[/?])*)?`;
  const uri = new RegExp(String.raw`^[a-z][a-z\d+.-]*:(?:${rooted}|${inPath}+${segments})?${tail}$`, "i");
  const relative = new RegExp(`^(?:${rooted}|(?:${plain}|@)+${segments})?${tail}$`, "i");
  const text = joined(7, "a a:// // / : : @ ? # 80 % %4a [::1] [v1.a] [ + _ é".split(" "), "");
  assertAgrees("uri", text, (candidate) => uri.test(candidate));
  assertAgrees("uri-reference", text, (candidate) => uri.test(candidate) || relative.test(candidate));
});

test("a label is valid as long as its ASCII form fits, in either form", () => {
  const label = (random) => `é${joined(60, [..."aaüα丈ぁ한"], "")(random)}`;
  assertAgrees("idn-hostname", label, (text) => domainToASCII(text).length <= 63);
  assertAgrees(
    "hostname",
    (random) => domainToASCII(label(random)),
    (text) => text.length <= 63,
  );
});
