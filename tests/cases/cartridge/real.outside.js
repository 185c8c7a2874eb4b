import { sound, warned } from "../../support/cartridges.js";
import { readData } from "../../support/data.js";

const file = (name) => readData("cartridge", `${name}.json`);

export default [
  { description: "moonshine", descriptor: file("asr-moonshine-ort-cpu.descriptor"), expect: sound },
  {
    description: "whisper",
    descriptor: file("asr-whisper-tiny-npu.descriptor"),
    expect: warned("no_license_assertion", "/license"),
  },
  {
    description: "functiongemma",
    blueprint: file("nlu-functiongemma-270m-iree.blueprint"),
    profile: file("nlu-functiongemma-270m-iree.vulkan-arm64.profile"),
    expect: {
      id: "nlu-functiongemma-270m-iree-vulkan-arm64",
      version: "1.0.0",
      license: "MIT AND Gemma Terms of Use AND proprietary",
      requirements: { needs_accelerator: true },
      performance: { latency_p50_ms: 5900 },
      quality: { $absent: true },
    },
  },
];
