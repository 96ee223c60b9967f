import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { needs } from '../../test/support/needs.ts';
import { fromFileKeys, pythonJson, toFileKeys } from './json.ts';

test('keys change case at every depth, and values do not', () => {
  const value = { f1Valid: 1, rows: [{ entryId: 'someText', failure: null }] };
  expect(toFileKeys(value)).toEqual({ f1_valid: 1, rows: [{ entry_id: 'someText', failure: null }] });
  expect(fromFileKeys(toFileKeys(value))).toEqual(value);
});

describe('against Python', () => {
  needs('python');

  test('pythonJson writes what json.dumps does', () => {
    const name = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: 'binary-ascii' }));
    const value = fc.sample(fc.record({ sha256: name, name, bytes: fc.nat() }), 300);
    const script = 'import json, sys; print(json.dumps(json.load(sys.stdin.buffer), sort_keys=True), end="")';
    expect(pythonJson(value)).toBe(
      execFileSync('python3', ['-c', script], { input: JSON.stringify(value) }).toString(),
    );
  });
});
