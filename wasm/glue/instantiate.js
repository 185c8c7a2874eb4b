// Runs inside Emscripten's factory, whose own functions it replaces.

// Workers cannot compile bytes, and Emscripten's hook for a ready module fails with synchronous start-up.
// The build also runs this file, to generate embind's invokers; there is no host then.
const host = Module.host;
if (host) {
  instantiateSync = (_file, imports) => [new WebAssembly.Instance(host.compiled, imports)];

  const updateOwnViews = updateMemoryViews;
  updateMemoryViews = () => {
    updateOwnViews();
    host.viewMemory(HEAPU8.buffer);
  };
}
