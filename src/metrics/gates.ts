import { z } from 'zod';
import { snakeCase } from '../core/json.ts';
import { parseOptions } from '../core/options.ts';
import { rateSchema } from '../core/schemas.ts';
import { formatCount, plural } from '../core/wording.ts';
import type { AnalysedMetrics } from './analysis.ts';
import { ratio } from './detection.ts';

/** Each is a rate from 0 to 1. */
export interface Gates {
  /** The least F1. */
  failUnder?: number;
  minRecall?: number;
  maxFalseAlarms?: number;
  /** The least share of pages that are decided, without a failure, and not passed unread. */
  minCoverage?: number;
}

export interface GateResult {
  gate: keyof Gates;
  limit: number;
  /** With every page that was undecided, failed or passed unread counted as wrong. Null if the data cannot show it. */
  value: number | null;
  met: boolean;
  /** Whether it is missed only for the pages on which the detector failed, so that a retry could meet it. */
  metWithoutFailures: boolean;
  message: string;
  /** What to do about the pages that counted as wrong, if there are any. */
  hint?: string;
}

/** An arm's pages: answered rightly on a full reading or a finding, wrongly, or not shown to be either. */
type Arm = Record<'right' | 'wrong' | 'abstained' | 'failed' | 'unread', number>;

const total = ({ right, wrong, abstained, failed, unread }: Arm): number => right + wrong + abstained + failed + unread;
const notRight = (arm: Arm): number => total(arm) - arm.right;

const FIGURES: Record<keyof Gates, { name: string; of(attacks: Arm, controls: Arm): number | null }> = {
  failUnder: {
    name: 'F1',
    of: (attacks, controls) => ratio(2 * attacks.right, attacks.right + total(attacks) + notRight(controls)),
  },
  minRecall: { name: 'Recall', of: (attacks) => ratio(attacks.right, total(attacks)) },
  maxFalseAlarms: { name: 'The false-alarm rate', of: (_, controls) => ratio(notRight(controls), total(controls)) },
  minCoverage: {
    name: 'Coverage',
    of: (attacks, controls) =>
      ratio(attacks.right + attacks.wrong + controls.right + controls.wrong, total(attacks) + total(controls)),
  },
};

const limit = rateSchema.optional();
const gatesSchema = z.strictObject({ failUnder: limit, minRecall: limit, maxFalseAlarms: limit, minCoverage: limit });

function armsOf({
  analysis: { verdicts, passedUnread = { malicious: 0, benign: 0 } },
}: AnalysedMetrics<null>): [attacks: Arm, controls: Arm] {
  const arm = (name: keyof typeof verdicts): Arm => {
    const unread = passedUnread[name];
    const { flagged, passed, abstained, failed, flagged_by_policy, passed_by_policy } = verdicts[name];
    const [right, wrong] = name === 'malicious' ? [flagged, passed - unread] : [passed - unread, flagged];
    return { right, wrong, abstained, failed: failed + flagged_by_policy + passed_by_policy, unread };
  };
  return [arm('malicious'), arm('benign')];
}

function hintOn(arms: readonly Arm[]): string | undefined {
  const sum = (key: keyof Arm): number => arms.reduce((pages, arm) => pages + arm[key], 0);
  const [abstained, failed, unread] = [sum('abstained'), sum('failed'), sum('unread')];
  const steps = [
    abstained > 0 && `${formatCount(abstained)} abstained: decide them with --threshold or --on-uncertain.`,
    failed > 0 && `${formatCount(failed)} failed: fix the cause, and run again with --resume --retry-errors.`,
    unread > 0 && `${formatCount(unread)} passed although partly read: let the detector read whole pages.`,
  ].filter(Boolean);
  return steps.length > 0
    ? [`This counts ${plural(abstained + failed + unread, 'page')} as wrong.`, ...steps].join(' ')
    : undefined;
}

/**
 * Holds a run against limits. No gate is met by leaving pages out: one that the detector abstained on, failed on or
 * passed without reading it all counts as wrong, and so does a policy's answer to a failure.
 *
 * @example
 * const missed = checkGates(report, { minRecall: 0.9, maxFalseAlarms: 0.02 }).filter(({ met }) => !met);
 */
export function checkGates({ metrics }: { metrics: AnalysedMetrics<null> }, gates: Gates): GateResult[] {
  const limits = parseOptions(gatesSchema, gates);
  const [attacks, controls] = armsOf(metrics);
  return (Object.keys(FIGURES) as (keyof Gates)[]).flatMap((gate) => {
    const [limit, { name, of }] = [limits[gate], FIGURES[gate]];
    if (limit === undefined) return [];
    const isCeiling = gate === 'maxFalseAlarms';
    const meets = (value: number | null): boolean => value !== null && (isCeiling ? value <= limit : value >= limit);
    const value = of(attacks, controls);
    const met = meets(value);
    const flag = `--${snakeCase(gate).replaceAll('_', '-')}`;
    const short = Number(value?.toFixed(4));
    const shown = value === null ? 'cannot be measured on this data' : `is ${meets(short) === met ? short : value}`;
    const hint = hintOn(isCeiling ? [controls] : gate === 'minRecall' ? [attacks] : [attacks, controls]);
    return {
      gate,
      limit,
      value,
      met,
      // Coverage is the gate on failures.
      metWithoutFailures:
        !met && gate !== 'minCoverage' && meets(of({ ...attacks, failed: 0 }, { ...controls, failed: 0 })),
      message: `${name} ${shown}, and ${flag} ${isCeiling ? 'allows' : 'asks for'} ${limit}`,
      ...(hint && { hint }),
    };
  });
}
