export type Provider = "openai" | "anthropic" | "gemini";

/** A schema as it is sent to a provider: its root is always an object. */
export type ProviderSchema = { type: "object"; [keyword: string]: unknown };

interface Named {
  name: string;
  description?: string;
}

/** For each API, the members of a request that ask for the schema as the reply's format. */
export interface OutputFormats {
  "openai-chat": {
    response_format: { type: "json_schema"; json_schema: Named & { schema: ProviderSchema; strict: true } };
  };
  "openai-responses": { text: { format: Named & { type: "json_schema"; schema: ProviderSchema; strict: true } } };
  anthropic: { output_config: { format: { type: "json_schema"; schema: ProviderSchema } } };
  /** These go into the request's `config`. */
  gemini: { responseMimeType: "application/json"; responseJsonSchema: ProviderSchema };
  "gemini-interactions": { response_format: { type: "text"; mime_type: "application/json"; schema: ProviderSchema } };
}

/** For each API, the members of a request that offer the schema as a tool. */
export interface Tools {
  "openai-chat": { tools: [{ type: "function"; function: Named & { parameters: ProviderSchema; strict: true } }] };
  "openai-responses": { tools: [Named & { type: "function"; parameters: ProviderSchema; strict: true }] };
  anthropic: { tools: [Named & { input_schema: ProviderSchema; strict: true }] };
  /** This goes into the request's `config`. */
  gemini: { tools: [{ functionDeclarations: [Named & { parametersJsonSchema: ProviderSchema }] }] };
  "gemini-interactions": { tools: [Named & { type: "function"; parameters: ProviderSchema }] };
}

export type Api = keyof OutputFormats;
