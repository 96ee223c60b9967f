import { BrowseSafeError } from '../core/errors.ts';
import { envFlag } from '../core/locations.ts';
import type { Failure } from '../core/outcome.ts';
import { oneLine } from '../core/wording.ts';

/** Neither is likely in 100,000 calls of which half fail at random. */
const SIGNS = [
  { failures: 20, of: 20 },
  { failures: 45, of: 50 },
];
const REMEMBERED = Math.max(...SIGNS.map(({ of }) => of));

interface Slot {
  ended?: true;
  failure?: Failure;
}

/**
 * Stops a run once nearly all its recent calls have failed with one cause, so that an outage does not use up the data.
 * Its error has the code `no_decision`, for which the command shows a resume that asks about the failures again.
 */
export class OutageWatch {
  private readonly noun: string;
  private readonly hints: Record<string, string>;
  private readonly isOn = !envFlag('BROWSESAFE_KEEP_GOING');
  /** In the order in which they began. */
  private readonly recent: Slot[] = [];
  private readonly inFlight = new Set<Promise<unknown>>();
  private hasFailed = false;

  /** `noun` is what is counted, in the plural. `hints` has the next step for causes that have a known one. */
  constructor(noun: string, hints: Record<string, string> = {}) {
    this.noun = noun;
    this.hints = hints;
  }

  /** Makes `call`, unless there is an outage. `failureOf` gives the failure in its result that should count, if any. */
  async watch<T>(call: () => Promise<T>, failureOf: (result: T) => Failure | null | undefined): Promise<T> {
    for (let outage = this.outage(); outage; outage = this.outage()) {
      // Failures often return sooner than answers, so the calls in flight have their say first.
      if (this.inFlight.size === 0) throw outage;
      await Promise.allSettled(this.inFlight);
    }
    const slot: Slot = {};
    this.recent.push(slot);
    if (this.recent.length > REMEMBERED + this.inFlight.size + 1) this.recent.shift();
    const calling: Promise<T> = call()
      .then((result) => {
        Object.assign(slot, { ended: true, failure: failureOf(result) });
        this.hasFailed ||= Boolean(slot.failure);
        return result;
      })
      .finally(() => this.inFlight.delete(calling));
    this.inFlight.add(calling);
    return calling;
  }

  private outage(): BrowseSafeError | undefined {
    const latest = this.isOn && this.hasFailed ? this.recent.findLast(({ failure }) => failure)?.failure : undefined;
    if (!latest) return undefined;
    const ended = this.recent.filter((slot) => slot.ended);
    for (const sign of SIGNS) {
      const alike = ended.slice(-sign.of).filter(({ failure }) => failure?.cause === latest.cause).length;
      if (alike < sign.failures) continue;
      const nextStep = this.hints[latest.cause] ?? 'Fix the cause, then resume and retry the errors.';
      const counted = `${alike} of the last ${Math.min(sign.of, ended.length)} ${this.noun}`;
      return new BrowseSafeError(
        'no_decision',
        `The run stopped, since ${counted} failed in the same way (${latest.cause}): ${oneLine(latest.message)}`,
        {
          hint: `${nextStep} To go on despite the failures, set BROWSESAFE_KEEP_GOING=1.`,
        },
      );
    }
    return undefined;
  }
}

/** A retry that fails as it did before is no sign of an outage: a resume must get past such items to the rest. */
export function newFailure(failure?: Failure | null, earlier?: Failure | null): Failure | undefined {
  return failure && failure.cause !== earlier?.cause ? failure : undefined;
}
