import { answerHook } from '../../service/hook/answer-hook.ts';
import { auditFrom, type GuardFlags, guardOptionsFrom } from '../flags/guard.ts';

export interface HookFlags extends GuardFlags {
  stateDir?: string;
  keepAlive: number;
}

/** The answer to an event, the same in a hook's own process and in the background one. */
export function answerEvent(event: Uint8Array, flags: HookFlags, warn: (message: string) => void): Promise<string> {
  return answerHook(event, {
    ...guardOptionsFrom(flags),
    audit: auditFrom(flags),
    stateDir: flags.stateDir,
    view: flags.view,
    onEvent: (happened) => happened.type === 'warning' && warn(happened.message),
  });
}
