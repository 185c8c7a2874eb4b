export const tokensOf = (pointer) =>
  pointer
    .split("/")
    .slice(1)
    .map((token) => token.replaceAll("~1", "/").replaceAll("~0", "~"));

export const valueAt = (root, tokens) => tokens.reduce((value, token) => value?.[token], root);
