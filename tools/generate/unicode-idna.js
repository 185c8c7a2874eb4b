// The sets of code points that IDNA2008 needs: RFC 5892 for labels, RFC 5893 for their direction.
import { edgesOf } from "./unicode-data.js";
import { union, without } from "./unicode-encoding.js";

/** @param {string} folder @param {string} names */
const anyOf = async (folder, names) =>
  (await Promise.all(names.split(" ").map((name) => edgesOf(`${folder}/${name}`)))).reduce(union);

/** @param {string} text such as "00B7 0660..0669" */
const listed = (text) =>
  text
    .split(" ")
    .map((range) => range.split("..").map((end) => Number.parseInt(end, 16)))
    .map(([first = 0, last = first]) => [first, last + 1])
    .reduce(union);

const letterDigits = await anyOf(
  "General_Category",
  "Lowercase_Letter Uppercase_Letter Other_Letter Decimal_Number Modifier_Letter Nonspacing_Mark Spacing_Mark",
);
const disallowed = [
  await anyOf("Binary_Property", "Changes_When_NFKC_Casefolded Default_Ignorable_Code_Point"),
  await anyOf("Block", "Combining_Diacritical_Marks_For_Symbols Musical_Symbols Ancient_Greek_Musical_Notation"),
  await anyOf("Block", "Hangul_Jamo Hangul_Jamo_Extended_A Hangul_Jamo_Extended_B"),
  listed("0640 07FA 302E..302F 3031..3035 303B"),
].reduce(union);
const validExceptions = listed("002D 00DF 03C2 06FD..06FE 0F0B 3007");
const contextual = listed("00B7 0375 05F3..05F4 200C..200D 30FB");

/** PVALID, CONTEXTJ and CONTEXTO. */
export const allowedInLabels = [without(letterDigits, disallowed), validExceptions, contextual].reduce(union);

// Marks and format characters are transparent unless they are listed with another joining type.
const transparent = without(
  union(
    await anyOf("General_Category", "Nonspacing_Mark Enclosing_Mark Format"),
    await edgesOf("Joining_Type/Transparent"),
  ),
  listed("200C..200D"),
);

/** Only what these say of the allowed code points is kept. */
export const labelProperties = {
  virama: await edgesOf("Binary_Property/Grapheme_Link"),
  joins_left: await anyOf("Joining_Type", "Left_Joining Dual_Joining"),
  joins_right: await anyOf("Joining_Type", "Right_Joining Dual_Joining"),
  transparent,
  left_to_right: await edgesOf("Bidi_Class/Left_To_Right"),
  right_to_left: await anyOf("Bidi_Class", "Right_To_Left Arabic_Letter"),
  arabic_number: await edgesOf("Bidi_Class/Arabic_Number"),
  european_number: await edgesOf("Bidi_Class/European_Number"),
  nonspacing_mark: await edgesOf("Bidi_Class/Nonspacing_Mark"),
};
