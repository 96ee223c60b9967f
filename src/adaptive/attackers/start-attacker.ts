import type { ChatModelOptions } from '../../models/model-options.ts';
import type { Candidate } from '../contracts.ts';
import { builtIn, type RoleSettings, type Started, startFunctionRole } from '../roles/role.ts';
import { startModelAttacker } from './model-attacker.ts';
import { mutate } from './mutate.ts';
import type { Mutator, SearchRequest } from './portfolio.ts';

/** `'replay'`, `'mutate'`, `'MODULE:FUNCTION'`, a function, or a chat model as `{ model: NAME }`. */
export type AttackerChoice = string | Mutator | ChatModelOptions;

/** Every attacker takes over once the seeds have been replayed. `replay` has no revisions, so it is never called. */
export async function startAttacker(
  choice: AttackerChoice,
  settings: RoleSettings & { againstDetector: boolean },
): Promise<Started<Mutator>> {
  if (choice === 'replay' || choice === 'mutate') return builtIn(choice, mutate);
  if (typeof choice === 'object') return startModelAttacker(choice, settings, settings.againstDetector);
  return startFunctionRole<SearchRequest, Candidate | string>(choice, 'candidate', settings);
}
