import { expect, test } from 'vitest';
import { readOutput, readProgram } from './replies.ts';

const CODE = 'user_info = {}\nif 1:\n    print(1)';

test.each(
  Object.entries({
    'the first Python fence': `\`\`\`json\n{}\n\`\`\`\n\`\`\`python\n${CODE}\n\`\`\`\n\`\`\`python\n2\n\`\`\``,
    'another spelling, with CRLF': `\`\`\`Py\n${CODE}\n\`\`\``.replaceAll('\n', '\r\n'),
    'a fence with no language': `Plan.\n\`\`\`\n${CODE}\n\`\`\``,
    'a fence that never closes': `\`\`\`python\n${CODE}`,
    'a fence in a list': `1. Code:\n   \`\`\`python\n${CODE.replace(/^/gm, '   ')}\n   \`\`\``,
    'the fence after the thinking': `<think>\`\`\`python\ndraft\n\`\`\`</think>\`\`\`python\n${CODE}\n\`\`\``,
    'bare code under a heading': `Guardrail Code:\n${CODE}\n\nThat is all.`,
    'bare code': `Plan.\n${CODE}`,
  }),
)('the program is %s', (_, reply) => {
  expect(readProgram(reply)).toBe(CODE);
});

test.each(['', 'ACTION GRANTED', '```python\n\n```', `<think>\`\`\`python\n${CODE}\n\`\`\``])(
  '%j has none',
  (reply) => {
    expect(readProgram(reply)).toBeUndefined();
  },
);

test('only the first marked line is the violation', () => {
  expect(readOutput('ACTION DENIED\n  Violation:  a: b\nviolation: c')).toEqual({ denied: true, violation: 'a: b' });
});
