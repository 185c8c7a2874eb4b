// What a schema seems to ask for, and nothing checks. The standard has a validator ignore what it does not know, so a
// misspelt keyword lets everything through.
//
// The review reads only the schema's source and what it refers to. Compiling does not run it.
#pragma once

#include <span>
#include <string_view>

#include "gatehouse/result.hpp"
#include "schema/language/resolver.hpp"

namespace gatehouse::schema {

struct ReviewOptions {
  // As the schema was compiled:
  std::span<const CustomFormat> formats;
  std::span<const CustomKeyword> keywords;
  bool assert_formats = true;
  bool nullable = false;
  const FormatSet* ajv = nullptr;

  /// Reports every unknown keyword and format, vendors' too, and every keyword without effect, harmless or not. Like
  /// Ajv's strict mode, it leaves out the definitions that the root does not reach.
  bool strict = false;
  /// Further keywords that are known, with a "|" between them.
  std::string_view annotations;
  /// If set: the subschemas of other documents that are known to be sound. They are passed over, and more are added.
  AddressTable* sound = nullptr;
};

/// All the findings are warnings.
Findings review(Resolver& resolver, const ReviewOptions& options);

}  // namespace gatehouse::schema
