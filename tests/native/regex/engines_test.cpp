#include "regex/engines.hpp"

#include <catch2/catch_test_macros.hpp>
#include <string>
#include <vector>

namespace {

using Texts = std::vector<std::string>;

Texts product(const Texts& heads, const Texts& tails) {
  Texts joined;
  for (const std::string& head : heads) {
    for (const std::string& tail : tails) joined.push_back(head + tail);
  }
  return joined;
}

void check_all(const Texts& sources, const Texts& subjects) {
  Texts disputed;
  for (const std::string& source : sources) {
    if (!gatehouse::test::engines_agree(source, subjects, 1'000'000)) disputed.push_back(source);
  }
  CAPTURE(disputed);
  CHECK(disputed.empty());
}

const Texts letters{"", "a", "é"};
const Texts short_subjects = product(product(letters, letters), {"", "a", "é", "aa", "aaaa"});
const Texts quantifiers{"", "?", "*", "+", "{2}", "{1,2}", "{2,}"};

}  // namespace

TEST_CASE("the engines agree on every pair of runs") {
  const Texts runs = product({"a", "é", "."}, quantifiers);
  check_all(product(product({"", "^"}, product(runs, runs)), {"", "$"}), short_subjects);
}

TEST_CASE("the engines agree on word boundaries") {
  const Texts edges{"", "\\b", "\\B", "^", "$", "\\b\\b", "(?<!a)"};
  const Texts words{"",    "a",     "ab",     "é",     "-a",        "a*",   "a*b",
                    "ab?", "b{2,}", "(a|b-)", "(|b)a", "(a?\\b)+b", "[^a]", "a\\bb"};
  const Texts parts{"", "a", "ab", "é", "-", "b", "---------------", "aaaaaaaaaaaaaaaab"};
  check_all(product(product(edges, words), edges), product(product(parts, parts), parts));
}

TEST_CASE("the engines agree on where a match may start") {
  const Texts parts{"", "a", "é", "[aé]", "b?", "(ab|b)", "(ab)+", "a{0}", "(a|)", "abababa"};
  const Texts pieces{"", "a", "b", "ab", "é", " ", "abababa"};
  check_all(product(product({"\\b", "\\B"}, parts), product(parts, {"", "b", "\\b"})),
            product(product(pieces, pieces), pieces));
}

TEST_CASE("the engines agree on nested repeats") {
  const Texts inner = product({"(a", "(\\b|a", "(é|a", "(é?a"}, quantifiers);
  const Texts outer = product(product(inner, {")"}), quantifiers);
  check_all(product(product(product({"^("}, outer), {")", "){2}", "){0,3}"}), {"$"}), short_subjects);
}

TEST_CASE("the engines agree on lookaheads that run beside the pattern") {
  const Texts looks =
      product(product({"(?=", "(?!"}, {"", "a", ".*é", "a*$", ".{2,3}$", ".*\\b.", ".(?!a)", "a|é$"}), {")"});
  check_all(product(product(product({"^"}, looks), looks), {"", "a", ".{2}$", "(?<!a).*é"}), short_subjects);
}

TEST_CASE("the engines agree on lookaheads whose states are too many side by side") {
  Texts subjects;
  for (unsigned seed = 1; seed <= 300; ++seed) {
    std::string& subject = subjects.emplace_back();
    for (unsigned bits = seed * 2'654'435'761U; bits != 0; bits /= 2) subject += "ab"[bits % 2];
  }
  check_all({"^(?=.*a.{9}$)(?!.*b.{7}$)[ab]+$"}, subjects);
}

TEST_CASE("the engines agree on lookarounds, where they are tried and where they are looked up") {
  const Texts openings{"(?=", "(?!", "(?<=", "(?<!"};
  const Texts simple = product(product(openings, {"a", "é.", "^a*", "a*$", ".*é", "\\b"}), {")"});
  const Texts nested = product(product(product(openings, {"."}), simple), {")"});
  const Texts subjects =
      product({"", std::string(40, 'a'), "éaéaéaéaéaéaéaéaéaéaéaéaéa"}, {"", "a", "é", "é-", "aé-a"});
  check_all(product(simple, {"", "-", "é"}), subjects);
  check_all(product(nested, {"-", "é"}), subjects);
}
