import { loadPolicy } from '../guard/firewall/load-policy.ts';
import type { PolicyFile } from '../guard/firewall/policy-schema.ts';
import { type AuditLine, type GuardOptions, withPolicyOptions } from '../guard/options.ts';

export type FlatOptions = Omit<GuardOptions<AuditLine>, 'policy'> & { policy: PolicyFile | undefined };

/** Reads the policy once and moves its `guard` section into the options, where one can be dropped or sent to a thread. */
export function flatten(options: GuardOptions<AuditLine>): FlatOptions {
  const policy = options.policy === undefined ? undefined : loadPolicy(options.policy);
  return { ...withPolicyOptions(options, policy), policy: policy && { ...policy.data, guard: undefined } };
}
