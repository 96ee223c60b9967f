import { expect, test, vi } from 'vitest';
import { resolveEndpoint } from './endpoint.ts';

test.for([
  ['openai/some', 'OPENAI_API_KEY', 'api.openai.com', 'some'],
  ['anthropic/some', 'ANTHROPIC_API_KEY', 'api.anthropic.com', 'some'],
  ['google/some', 'GOOGLE_API_KEY', 'generativelanguage.googleapis.com', 'some'],
  ['openrouter/acme/some', 'OPENROUTER_API_KEY', 'openrouter.ai', 'acme/some'],
])("%s goes to its vendor with that vendor's key, which goes nowhere else", ([model, variable, host, name]) => {
  vi.stubEnv(variable, 'vendor-key');
  expect(resolveEndpoint({ model })).toMatchObject({ model: name, key: 'vendor-key', url: { host } });
  expect(resolveEndpoint({ model, endpoint: 'http://127.0.0.1:2' })).toMatchObject({ model, key: undefined });
});

test("the user's own key goes to no vendor", () => {
  vi.stubEnv('BROWSESAFE_API_KEY', 'own-key');
  expect(['openai/some', 'ollama/some'].map((model) => resolveEndpoint({ model }).key)).toEqual([undefined, undefined]);
});

test('a password in the address is refused without being shown', () => {
  expect(() => resolveEndpoint({ model: 'm', endpoint: 'https://me:secret@api.example/v1' })).toThrow(
    /^((?!secret).)*$/,
  );
});
