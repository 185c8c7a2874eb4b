// What the C++ side calls. Each goes straight to the Instance in src/runtime/instance.ts.
addToLibrary({
  gatehouse_load_items: (handle, address, count) => host.feed.loadItems(handle, address, count),
  gatehouse_load_members: (handle, address, capacity) => host.feed.loadMembers(handle, address, capacity),
  gatehouse_load_ascii: (handle, address) => host.feed.loadAscii(handle, address),
  gatehouse_load_units: (handle, address) => host.feed.loadUnits(handle, address),
  gatehouse_print_number: (number, address) => host.writeAscii(String(number), address),
  gatehouse_ask: (address, size) => host.answerQuestion(address, size),
  gatehouse_out_of_memory: () => host.outOfMemory(),
  $getHeapMax: () => host.ceiling,
});

// Only numbers cross the boundary, and the core has no timer and no exit. Without Emscripten's code for the rest,
// the glue is half the size and starts sooner.
for (const name of [
  "_embind_register_bigint",
  "_embind_register_emval",
  "_embind_register_memory_view",
  "_embind_register_std_string",
  "_embind_register_std_wstring",
  "_emscripten_runtime_keepalive_clear",
  "_setitimer_js",
]) {
  addToLibrary({ [name]: () => {}, [`${name}__deps`]: [] });
}
addToLibrary({
  // It reads as a trap in the plain JavaScript build too, which has no RuntimeError.
  _abort_js: () => {
    throw Object.assign(new Error("unreachable"), { name: "RuntimeError" });
  },
  proc_exit: "_abort_js",
  proc_exit__deps: [],
});
