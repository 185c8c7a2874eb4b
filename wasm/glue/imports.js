// What the C++ side calls. Each goes straight to the Instance in src/runtime/instance.ts.
addToLibrary({
  gatehouse_load_items: "=host.feed.loadItems",
  gatehouse_load_members: "=host.feed.loadMembers",
  gatehouse_load_ascii: "=host.feed.loadAscii",
  gatehouse_load_units: "=host.feed.loadUnits",
  gatehouse_parse_number: (address, size) => Number(host.read(address, size)),
  gatehouse_print_number: (number, address) => host.writeAscii(String(number), address),
  gatehouse_ask: (address, size) => host.answerQuestion(address, size),
  gatehouse_out_of_memory: () => host.outOfMemory(),
  $getHeapMax: () => host.ceiling,
});

// The core has no timer and no exit.
addToLibrary({
  // It reads as a trap in the plain JavaScript build too, which has no RuntimeError.
  _abort_js: () => {
    throw Object.assign(new Error("unreachable"), { name: "RuntimeError" });
  },
  proc_exit: "_abort_js",
  proc_exit__deps: [],
  _setitimer_js: () => 0,
  _setitimer_js__deps: [],
});
