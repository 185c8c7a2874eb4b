export default function run(library, { descriptor, blueprint, profile, evaluation, gate, options }) {
  if (blueprint) return library.resolveDescriptor(blueprint, profile);
  if (evaluation) return library.qualityFromEvaluation(evaluation, options);
  return gate ? library.checkQualityTarget(descriptor, gate, options) : library.checkDescriptor(descriptor);
}
