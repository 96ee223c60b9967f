import type { Text } from '../core/code-points.ts';

/** The ways in which OpenAI-compatible servers differ in what they accept. */
export interface Dialect {
  tokenLimitField: 'max_completion_tokens' | 'max_tokens';
  /** Null where the server refuses the setting, as for reasoning models. */
  temperature: 0 | null;
  /** Without tools, the tool's input is asked for as JSON in the text. */
  useTools: boolean;
  /** Without tools, whether that JSON is also held to the tool's schema, by `response_format`. */
  useSchema: boolean;
}

export const STANDARD_DIALECT: Dialect = {
  tokenLimitField: 'max_completion_tokens',
  temperature: 0,
  useTools: true,
  useSchema: true,
};

export type ContentPart = { type: 'text'; text: string } | { type: 'image_url'; image_url: { url: string } };

export interface ChatRequest {
  system: string;
  user: Text | ContentPart[];
  /** The conversation that followed `user`, if any. It ends with a turn of the user's. */
  turns?: { role: 'assistant' | 'user'; content: string }[];
  maxTokens: number;
  /** A tool that the model must call. */
  tool?: {
    name: string;
    description: string;
    parameters: object;
    /** Added to the system message where the server has no tools. */
    inText: string;
  };
}

export function requestBody(model: string, request: ChatRequest, dialect: Dialect): object {
  const { system, user, turns = [], maxTokens, tool } = request;
  const { inText, ...declaration } = tool ?? {};
  return {
    model,
    messages: [
      { role: 'system', content: tool && !dialect.useTools ? `${system}\n\n${inText}` : system },
      { role: 'user', content: user },
      ...turns,
    ],
    [dialect.tokenLimitField]: maxTokens,
    temperature: dialect.temperature ?? undefined,
    ...(tool &&
      dialect.useTools && {
        tools: [{ type: 'function', function: declaration }],
        tool_choice: { type: 'function', function: { name: tool.name } },
      }),
    ...(tool &&
      !dialect.useTools &&
      dialect.useSchema && {
        response_format: {
          type: 'json_schema',
          json_schema: { name: tool.name, strict: true, schema: tool.parameters },
        },
      }),
  };
}
