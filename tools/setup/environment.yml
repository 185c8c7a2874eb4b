# The C++ toolchain. tools/setup/toolchain.js installs it into the user's cache folder.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - catch2=3.16.0
  - ccache=4.14
  - clang-tools=21.1.8
  - clangxx=21.1.8
  - cmake=4.4.4
  - compiler-rt=21.1.8
  - emscripten=4.0.9
  - fast_float=8.1.0
  - ninja=1.13.2
  - nlohmann_json=3.12.0
