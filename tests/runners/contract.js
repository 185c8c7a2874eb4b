const calls = {
  check: (library, { contract, options }) => library.checkContract(contract, options),
  expression: (library, { contract }) => library.checkExpressionContract(contract),
  render: (library, { contract }) => library.renderContract(contract),
  split: (library, { contract, options }) => library.splitContract(contract, options),
  create: (library, { contract }) => {
    const view = library.createContract(contract);
    return {
      context: view.getContext(),
      purpose: view.getPurpose(),
      constraints: view.getConstraints(),
      structure: view.getStructure(),
      reasoningPattern: view.getReasoningPattern(),
    };
  },
};

export default (library, test) => calls[test.call ?? "check"](library, test);
