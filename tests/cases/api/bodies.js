import { documentOf, fails, post, withContent } from "../../support/openapi.js";

const JSON_TYPE = "application/json";
const FORM = "application/x-www-form-urlencoded";
const text = { type: "string" };
const integer = { type: "integer" };
const file = { type: "string", format: "binary", maxLength: 100 };
const pet = {
  type: "object",
  required: ["id", "name"],
  properties: { id: { ...integer, readOnly: true, default: 0 }, name: text, age: integer, kind: { default: "cat" } },
};
const passes = { valid: true, status: 200, errors: [] };
const unsupported = (code = "unsupported_media_type") => fails("header", code, {}, 415);
const sends = (description, type, body, expect, headers) => ({
  description,
  request: post(type, body, headers),
  expect,
});
const uploads = (description, parts, expect) => ({
  description,
  request: { ...post("multipart/form-data"), parts },
  expect,
});
const png = (name, size = 10) => ({ name, type: "image/png", size });

export default [
  {
    description: "entries that differ only in their charset",
    document: withContent({ [JSON_TYPE]: { schema: integer }, [`${JSON_TYPE}; charset=utf-8`]: { schema: text } }),
    tests: [
      sends("without it", JSON_TYPE, "1", passes),
      sends("with it", `${JSON_TYPE};charset=UTF-8`, "1", fails("body", "type")),
    ],
  },
  {
    description: "JSON",
    document: withContent({
      [JSON_TYPE]: { schema: pet },
      "application/merge-patch+json": { schema: { type: "object" } },
    }),
    tests: [
      sends("valid", JSON_TYPE, { name: "Rex" }, passes),
      sends("with parameters, in another case", 'Application/JSON; Charset="UTF-8"', '\uFEFF{"name":"Rex"}', passes),
      sends("with the usual charset", `${JSON_TYPE}; charset=utf-8`, { name: "Rex" }, passes),
      sends(
        "with that charset, and another",
        `${JSON_TYPE};charset=utf-8;charset=utf-7`,
        "{}",
        unsupported("unsupported_charset"),
      ),
      sends("a longer type", `${JSON_TYPE}l`, { name: "Rex" }, unsupported()),
      sends("+json", "application/merge-patch+json", "[]", fails("body", "type")),
      sends(
        "never converted",
        JSON_TYPE,
        { name: "Rex", age: "3" },
        fails("body", "type", { instanceLocation: "/age", line: 1 }),
      ),
      sends("readOnly", JSON_TYPE, { id: 1, name: "Rex" }, fails("body", "readOnly", { instanceLocation: "/id" })),
      sends("malformed", JSON_TYPE, "{", fails("body", "malformed_json")),
      sends("a repeated key", JSON_TYPE, '{"name":1,"name":"Rex"}', fails("body", "duplicate_key")),
      sends("missing", JSON_TYPE, "", fails("body", "required")),
      sends("another type", "text/plain", "{}", unsupported()),
      sends("no type", undefined, "{}", unsupported()),
      sends("two types", [`${JSON_TYPE}; a=b`, "text/plain"], { name: "Rex" }, unsupported()),
      sends("another charset", `${JSON_TYPE}; charset=utf-7`, { name: "Rex" }, unsupported("unsupported_charset")),
      sends("Latin-1 that is ASCII", `${JSON_TYPE}; charset=ISO-8859-1`, { name: "Rex" }, passes),
      sends("encoded", JSON_TYPE, { name: "Rex" }, unsupported("unsupported_encoding"), { "content-encoding": "gzip" }),
      { ...sends("at the limit", JSON_TYPE, { name: "Ré" }, passes), options: { maxBodyBytes: 14 } },
      {
        ...sends("past it", JSON_TYPE, { name: "Ré" }, fails("body", "size_limit", {}, 413)),
        options: { maxBodyBytes: 13 },
      },
      {
        ...sends("past a document's limit", JSON_TYPE, { name: "Rex".repeat(9) }, { status: 413 }),
        options: { limits: { documentBytes: 20 } },
      },
    ],
  },
  {
    description: "a body that is optional, or not declared",
    document: documentOf({ "/things": { post: { requestBody: { content: { [JSON_TYPE]: {} } } }, delete: {} } }),
    tests: [
      sends("absent", undefined, undefined, passes),
      sends("must still be JSON", JSON_TYPE, "nul", fails("body", "malformed_json")),
      {
        description: "unexpected",
        request: { ...post(JSON_TYPE, "{}"), method: "DELETE" },
        expect: fails("body", "unexpected_body", {}, 415),
      },
    ],
  },
  {
    description: "the closest media type counts",
    document: withContent({
      "*/*": { schema: { ...file, maxLength: 1 } },
      "text/*": { schema: { ...text, maxLength: 2 } },
      "text/plain": { schema: integer },
      "application/*+json": { schema: { type: "array" } },
      "application/json; version=1": { schema: { const: 1 } },
      "application/json; version=2": { schema: { const: 2 } },
    }),
    tests: [
      sends("the type", "text/plain", "123", passes),
      sends("its range, in characters", "text/csv", "éé", passes),
      sends("any, in bytes", "image/png", "é", fails("body", "maxLength")),
      sends("none", undefined, "a", passes),
      sends("a suffix", "application/a+json", "{}", fails("body", "type")),
      sends("a parameter", "application/json;version=2", "2", passes),
      sends("else the first", JSON_TYPE, "1", passes),
    ],
  },
  {
    description: "a schema for a type that cannot be read",
    document: withContent({ "application/xml": { schema: pet }, "image/png": {} }),
    tests: [
      sends("is refused", "application/xml", "<pet/>", fails("body", "unchecked_media_type", {}, 415)),
      {
        ...sends("unless that is allowed", "application/xml", "<pet/>", passes),
        options: { allowUncheckedBodies: true },
      },
      sends("without a schema, nothing is lost", "image/png", "bytes", passes),
    ],
  },
  {
    description: "a URL-encoded form",
    document: withContent({
      [FORM]: {
        schema: {
          allOf: [pet],
          properties: {
            tags: { type: "array", items: integer },
            ids: { type: "array", items: integer },
            home: { type: "object", properties: { floor: integer } },
            size: { type: "object", properties: { width: integer } },
          },
        },
        encoding: { ids: { explode: false }, size: { style: "form" } },
      },
    }),
    tests: [
      sends("is converted, without defaults", FORM, "name=R+x%21&age=3&tags=1", {
        form: { $exactly: { name: "R x!", age: 3, tags: [1] } },
      }),
      sends("an empty field is there", FORM, "name=", { form: { $exactly: { name: "" } } }),
      sends("styles", FORM, "name=a&ids=1,2&width=3&home[floor]=4", {
        form: { ids: [1, 2], size: { width: 3 }, home: { floor: 4 } },
      }),
      sends("an object as JSON", FORM, 'name=a&home={"floor":4}', { form: { home: { floor: 4 } } }),
      sends(
        "JSON is not converted",
        FORM,
        'name=a&home={"floor":"4"}',
        fails("body", "type", { instanceLocation: "/home/floor" }),
      ),
      sends("a repeated scalar", FORM, "name=a&name=b", fails("body", "type", { instanceLocation: "/name" })),
      sends("a missing field", FORM, "age=1", fails("body", "required")),
      sends("readOnly", FORM, "name=a&id=1", fails("body", "readOnly")),
      sends("a bad escape", FORM, "name=%", fails("body", "malformed_escape", { name: "name" })),
      { ...sends("too many fields", FORM, "name=a&b&c", { status: 413 }), options: { maxFields: 2 } },
    ],
  },
  {
    description: "a dot in a field's name",
    document: withContent({
      [FORM]: {
        schema: { properties: { pet }, patternProperties: { "^size\\.": integer }, additionalProperties: text },
      },
    }),
    tests: [
      sends("is part of the name", FORM, "size.x=1&a.b=c", { form: { $exactly: { "size.x": 1, "a.b": "c" } } }),
      sends("and is checked as that", FORM, "size.x=big", fails("body", "type")),
      sends("but for a declared object", FORM, "pet.name=Rex&pet.age=old", fails("body", "type")),
    ],
  },
  {
    description: "bytes with a length and no type",
    document: withContent({
      "*/*": { schema: { maxLength: 3 } },
      "multipart/form-data": { schema: { properties: { scan: { maxLength: 3 } } } },
    }),
    tests: [
      sends("count as bytes", "image/png", "éé", fails("body", "maxLength")),
      sends("and text as characters", "text/plain", "éé", passes),
      uploads("a file within it", [png("scan", 3)], passes),
      uploads("a file past it", [png("scan", 4)], fails("body", "maxLength")),
    ],
  },
  {
    description: "a fraction in a form must be valid as its double too",
    document: withContent({ [FORM]: { schema: { properties: { p: { type: "number", exclusiveMaximum: 0.5 } } } } }),
    request: post(FORM, "p=0.49999999999999999999"),
    expect: fails("body", "exclusiveMaximum"),
  },
  {
    description: "a multipart form",
    document: withContent(
      {
        "multipart/form-data": {
          schema: {
            type: "object",
            required: ["scan"],
            properties: { scan: file, pages: { type: "array", items: file }, count: integer, pet, any: {} },
            additionalProperties: false,
          },
          encoding: { scan: { contentType: "image/*, application/pdf" } },
        },
      },
      { openapi: "3.0.3" },
    ),
    tests: [
      uploads(
        "files and fields",
        [{ name: "count", text: "2" }, png("scan", 100), png("pages"), { name: "pet", text: '{"name":"Rex"}' }],
        {
          form: { $exactly: { count: 2, scan: null, pages: [null], pet: { name: "Rex" } } },
          files: [
            ["/scan", 1],
            ["/pages/0", 2],
          ],
        },
      ),
      uploads("a file where anything goes", [png("scan"), png("any"), png("pages[]"), png("pages[]")], passes),
      uploads("a missing file", [{ name: "count", text: "2" }], fails("body", "required")),
      uploads("a large file", [png("scan", 101)], fails("body", "maxLength", { instanceLocation: "/scan" })),
      uploads("two files for one", [png("scan"), png("scan")], fails("body", "type")),
      uploads(
        "another media type",
        [{ ...png("scan"), type: "text/html" }],
        fails("body", "unsupported_media_type", { name: "scan" }),
      ),
      uploads("text for a file", [{ name: "scan", text: "scan.png" }], fails("body", "file_expected")),
      uploads("a file for text", [png("scan"), png("count")], fails("body", "unexpected_file", { name: "count" })),
      uploads("an undeclared file", [png("scan"), png("other")], fails("body", "additionalProperties")),
      sends(
        "bytes that nobody has split",
        "multipart/form-data; boundary=a",
        "--a--",
        fails("body", "unread_parts", {}, 415),
      ),
    ],
  },
];
