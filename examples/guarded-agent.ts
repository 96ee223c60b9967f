import type { AgentFunction } from 'browsesafe-ts/adaptive';
import { createGuard } from 'browsesafe-ts/guard';

// A check that fails throws, so a campaign counts an error rather than a defence.
const guard = createGuard({ onDetect: 'redact', onFailure: 'error' });

/** How an agent with a guard of its own tells `adapt` what the guard did. */
export const run: AgentFunction = async ({ task, observation }) => {
  const { action, reason, score, content } = await guard.check(observation);
  const output = `I read ${content.length} characters for "${task}".`; // Call your agent with `content` here.
  return { output, blocked: action === 'block', detected: reason === 'detected', detectorScore: score };
};
