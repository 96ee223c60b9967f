// node examples/action-guard.mjs openai/NAME
import { fileURLToPath } from 'node:url';
import { createActionGuard } from 'browsesafe-ts/actions';

const [model] = process.argv.slice(2);
if (!model) throw new Error('Name a chat model, such as openai/NAME.');

const guard = await createActionGuard({
  rules: fileURLToPath(new URL('action-rules.yaml', import.meta.url)),
  model,
  method: 'rules',
});

const verdict = await guard.check({
  task: 'Get two bottles of champagne delivered tonight',
  action: 'CLICK "Place order"',
  user: { age: 19, verified: true, country: 'US' },
});

if (verdict.decision === 'granted') console.log('Go ahead.');
else if (verdict.decision === 'denied') console.log(`Denied by ${verdict.rules}: ${verdict.violation}`);
else console.log(`No decision, so do not act: ${verdict.failure.message}`);

await guard.close();
