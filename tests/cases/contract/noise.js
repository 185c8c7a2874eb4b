// In a text, « and » mark the span that is expected.
const MODES = {
  style: "SurfaceMode",
  persona: "SurfaceMode",
  format: "SurfaceMode",
  example: "ReasoningStopped",
  retrieval: "HallucinationIncrease",
  history: "SelfCorrectionLost",
};

const denied = {
  style: [
    "«Use a friendly tone.»",
    "«USE A FRIENDLY TONE»",
    "«Ｕｓｅ ａ ｆｒｉｅｎｄｌｙ ｔｏｎｅ»",
    '«Use a "friendly" tone.»',
    "😀 is a token. Summarize the incident «in a friendly tone».",
    "Compute the total«, and be playful».",
    "«Please reply in a warm, casual tone and» list the totals.",
    "steps\r\n«- **Tone:** playful»\r\nchecks",
    "If the customer is angry«, use a polite tone».",
    "«Write in the style of Hemingway.»",
    "«Keep it casual.»",
    "«Respond politely.»",
    "«Talk like a pirate.»",
    "«Add a few emojis.»",
    "«Be warm and professional.»",
    "«Explain it like I'm five.»",
    "«丁寧な口調で回答してください。»",
    "原因を«フレンドリーな口調で»説明してください。",
    "«敬語を使うこと。»",
    "«語尾に「にゃ」を付けてください。»",
    "«絵文字を多用して»",
  ],
  persona: [
    "«You are a senior tax lawyer.» Review the contract.",
    "«You’re a helpful assistant,» classify the ticket.",
    "«Act as a travel guide.»",
    "«You are the resident volcanologist.»",
    "«Pretend you are a pirate.»",
    "«あなたは優秀な弁護士です。»契約書を確認する。",
    "«執事として振る舞ってください。»",
  ],
  example: [
    'Classify it. «Example: "I loved it" -> positive.» Return the label.',
    "«Example 1:\nInput: 2 + 2\nOutput: 4»\n\nThen add the rest.",
    "«Q: What is 2 + 3? A: 5»",
    "«例：「最高だった」→ ポジティブ»",
    "«入力例：令和5年\n出力例：2023年»",
  ],
  retrieval: [
    "«[Chunk 3] Returns are accepted within thirty days of the purchase.»",
    "«Retrieved context: The warranty covers defects for two years from the date of purchase.»",
    "«<document>The warranty covers defects for two years from the date of purchase.</document>»",
    "«検索結果1: 返品は購入から三十日以内であれば、理由を問わず受け付けています。»",
  ],
  history: [
    "«User: hi, where is my order?\n\nAssistant: Let me check.»\n\nDecide the next step.",
    "«Customer: My parcel never came. Agent: Sorry!»",
    "«ユーザー：注文はどこですか？ アシスタント：確認します。»",
  ],
};

const doubted = {
  style: [
    "«Be concise.»",
    "«Must be friendly»",
    "Write a «witty» summary of the report.",
    "Rewrite the email «in a formal tone».",
    "«絵文字たっぷりで»",
    "«Be unbearably smug.»",
    "«Write for a nervous first-time buyer.»",
    "Sum up the leak «in a laid-back, surfer kind of voice».",
    "«毒舌でお願いします»",
    "Decide which to cut and explain the choice «in an upbeat way».",
  ],
  persona: ["«As a senior lawyer,» review the contract.", "«Put on your investor hat»"],
  format: ["«Use bullet points.»", "«箇条書きで書くこと»"],
  example: [
    '«Good: "Fix crash on empty list"»',
    "«たとえば令和5年なら2023年と答える»",
    "«経産省 ⇒ 経済産業省\n国交省 ⇒ 国土交通省»",
    "«Fruit: apple\nColour: red\nFruit: lime\nColour: green»",
  ],
  retrieval: ["«From Wikipedia: The Peace of Westphalia is the name of two treaties of 1648.»"],
  history: [
    "«You suggested an index last time.»",
    "«User: can you help me?»",
    "«I described a heist, you guessed Heat.»",
  ],
};

const mentions = [
  "Classify the tone of each review.",
  "Check the code against the style guide.",
  "Pick one example from each class.",
  "Dates use ISO 8601 (example: 2024-01-01).",
  "Use a short code, for example DE.",
  'Flag prompts containing "you are a helpful assistant".',
  "The gateway must act as a cache.",
  "Do not act as a lawyer.",
  "You are given a list of invoices.",
  "Input: invoices\nOutput: their total",

  "Lines start with User: or Assistant:",
  "Prefer budget-friendly hotels.",
  "Be conservative when data is missing.",
  "Keep it under 200 words.",
  "As a tie-breaker, prefer the older ticket.",
  "State what you assumed.",
  'The labels are "bug", "billing", "account" and "other".',
  "Use a simple voice activity detector.",
  "Use a simple shift register.",
  "Write in the style of the existing tests.",
  "Count the replies that were written in a sarcastic tone.",
  "Cite as [doc 1] after each claim that you make in the text.",
  "Work out how long chat history is kept.",
  "丁寧な口調で回答しているかを判定する。",
  "例外と判例を調査する。",
  "文体の違いを分析する。",
  "日付はISO形式にする（例：2024-01-01）",
  "担当者として記載すること",
];

/** Sound contracts say these too, so they may warn at most. */
const neverDenied = [
  "Tone: formal, neutral or hostile",
  "Tone: formal/informal",
  "User: the person who files. Assistant: the model under test.",
  "Answer with the detected tone.",
  "Keep it warm.",
  "Aim for a warm, clear tone.",
  "Be polite to servers.",
  "Sample 1: control, Sample 2: heated",
  "1. Concept\n2. Worked example: one problem with its solution",
  "Write proofs formally.",
  "Input: raw rows\nOutput: clean rows\nInput: clean rows\nOutput: top 10",
  "Retrieved documents: a list of id, title and score",
  "Check whether agents greet the customer and use a friendly tone.",
  "Agents must greet the customer and be polite.",
  "Customer: who is affected?\nSupport: what can be done?",
  "トーン：丁寧、中立、攻撃的のいずれか",
  "探偵を演じる俳優を選ぶ",
];

const base = { purpose: "Decide the case.", constraints: [], structure: "facts, then verdict" };
const options = { minSnr: 0 };
const withText = (text) => ({ ...base, constraints: [text.replace(/[«»]/g, "")] });

const spanCases = (byKind, severity) =>
  Object.entries(byKind).flatMap(([noise, texts]) =>
    texts.map((text) => {
      const span = { start: text.indexOf("«"), end: text.indexOf("»") - 1 };
      const finding = {
        code: `${noise}_in_text`,
        severity,
        location: "/constraints/0",
        noise,
        span,
        failureMode: MODES[noise],
      };
      return {
        description: text,
        contract: withText(text),
        expect: { valid: severity !== "error", findings: [finding] },
      };
    }),
  );

const passage = "Each key may make 600 requests a minute. Bursts above that are refused.";
const fields = [
  [{ style: "x" }, "style", "/style", "error"],
  [{ fewShotExamples: [] }, "example", "/fewShotExamples", "error"],
  [{ persona: "x" }, "persona", "/persona", "error"],
  [{ format_directives: ["x"] }, "format", "/format_directives", "error"],
  [{ rag: "x" }, "retrieval", "/rag", "error"],
  [{ history: [] }, "history", "/history", "error"],
  [{ context: { tone: "breezy" } }, "style", "/context/tone", "error"],
  [{ context: { 口調: "丁寧" } }, "style", "/context/口調", "error"],
  [{ context: { style: "Art Deco" } }, "style", "/context/style", "warning"],
  [{ context: { examples: ["a"] } }, "example", "/context/examples", "error"],
  [{ context: { hits: [{ score: 0.8, text: passage }] } }, "retrieval", "/context/hits", "error"],
  [{ context: { documents: [passage] } }, "retrieval", "/context/documents", "warning"],
  [{ context: { kbSnippets: [passage] } }, "retrieval", "/context/kbSnippets", "warning"],
  [{ context: { a: [{ source: "faq", text: passage }] } }, "retrieval", "/context/a", "warning"],
  [{ context: { a: [{ user: "hi", bot: "hello" }] } }, "history", "/context/a", "warning"],
  [{ context: { a: [{ input: "I love it", label: "good" }] } }, "example", "/context/a", "warning"],
  [{ context: { 直前の会話: ["お花はお好きですか？"] } }, "history", "/context/直前の会話", "warning"],
  [{ final_tone: "cheerful" }, "style", "/final_tone", "error"],
  [{ context: [{ role: "user", content: "hi" }] }, "history", "/context/0", "error"],
  [{ structure: { steps: ["a"], tone: "friendly" } }, "style", "/structure/tone", "error"],
  [{ structure: { a: { examples: [{ input: "1", output: "2" }] } } }, "example", "/structure/a/examples", "error"],
];
const dataFields = [
  { structure: { tone: "string", examples: "array" } },
  { structure: { properties: { style: { type: "string" }, tone: { enum: ["formal", "casual"] } } } },
  { structure: { steps: [{ input: "rows", output: "totals" }] } },
  { context: { credit_history: "good", sample_size: 40, reference_id: "A-7" } },
  { context: { history: [120, 135], expression: "x^2 + 1", examples: 500, source: "ledger" } },
];

export default {
  description: "noise",
  options,
  tests: [
    ...spanCases(denied, "error"),
    ...spanCases(doubted, "warning"),
    ...mentions.map((text) => ({ description: text, contract: withText(text), expect: { findings: [] } })),
    ...neverDenied.map((text) => ({ description: text, contract: withText(text), expect: { valid: true } })),
    ...fields.map(([extra, noise, location, severity]) => ({
      description: JSON.stringify(extra),
      contract: { ...base, ...extra },
      expect: { findings: [{ code: `${noise}_field`, location, severity, failureMode: MODES[noise] }] },
    })),
    ...dataFields.map((extra) => ({
      description: JSON.stringify(extra),
      contract: { ...base, ...extra },
      expect: { findings: [] },
    })),
    {
      description: "where tone is the subject, an order about it may be a criterion",
      contract: { ...base, purpose: "Audit the tone of support replies.", constraints: ["Use a friendly tone."] },
      expect: { valid: true, findings: [{ severity: "warning" }] },
    },
    {
      description: "an ideograph beyond the basic plane is not the arrow that shares its low bits",
      contract: { ...base, constraints: ["甲𢇒乙\n丙𢞡丁"] },
      expect: { findings: [] },
    },
    {
      description: "a denial is not lost behind a thousand warnings",
      contract: { ...base, constraints: [...Array(1200).fill("Be concise."), "Use emojis."] },
      expect: { valid: false, findings: { $has: [{ location: "/constraints/1200", noise: "style" }] } },
    },
  ],
};
