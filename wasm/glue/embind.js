// embind's JavaScript side, for a boundary that only numbers cross. Emscripten's own converts strings, classes and
// values too, which costs download, start-up time and a wrapper on every call. An unsigned result arrives as a signed
// one; addresses and sizes fit, since memory ends at 2 GiB.
addToLibrary({
  $plainTypes: "new Set()",
  $booleanType: 0,
  $boundFunctions: [],

  _embind_register_function: (name, typeCount, typesAddress, _signature, invoker, target) => {
    const types = HEAPU32.slice(typesAddress >> 2, (typesAddress >> 2) + typeCount);
    const letters = HEAPU8.subarray(name, HEAPU8.indexOf(0, name));
    boundFunctions.push([String.fromCharCode(...letters), types, wasmTable.get(invoker).bind(undefined, target)]);
  },
  _embind_register_function__deps: ["$boundFunctions", "$wasmTable", "$exposeFunctions"],
  // Only when all constructors have run are the types known.
  _embind_register_function__postset: () => addAtPostCtor("exposeFunctions();"),

  $exposeFunctions: () => {
    for (const [name, types, call] of boundFunctions) {
      if (!types.every((type) => plainTypes.has(type))) throw new TypeError(`${name} must take and return numbers`);
      Module[name] = types[0] === booleanType ? (...args) => call(...args) !== 0 : call;
    }
  },
  $exposeFunctions__deps: ["$plainTypes", "$booleanType"],

  _embind_register_bool: (type) => {
    booleanType = type;
    plainTypes.add(type);
  },
  _embind_register_bool__deps: ["$plainTypes", "$booleanType"],
});

function registerTypes(kinds, register, dependencies) {
  for (const kind of kinds) {
    addToLibrary({ [`_embind_register_${kind}`]: register, [`_embind_register_${kind}__deps`]: dependencies });
  }
}
registerTypes(["void", "integer", "float"], (type) => plainTypes.add(type), ["$plainTypes"]);
registerTypes(["bigint", "emval", "memory_view", "std_string", "std_wstring"], () => {}, []);
