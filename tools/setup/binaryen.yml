# Emscripten's package brings a binaryen too old for it, and pins it: a newer one needs its own prefix.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - binaryen=121
