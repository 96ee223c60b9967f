import { type CodePointIndex, mergeSpans, type Span, totalLength } from '../../core/code-point-index.ts';
import type { Coverage, Finding, Prediction } from '../../core/detector.ts';
import { BrowseSafeError } from '../../core/errors.ts';
import type { Failure } from '../../core/outcome.ts';
import { addUsage } from '../../core/usage.ts';
import { describeThrown, oneLine } from '../../core/wording.ts';
import type { Answer, Call, Traits } from '../backend.ts';
import { type Band, bandOf, bandOfDecision, DECISIONS, higherScore, type Thresholds } from './bands.ts';
import { halve } from './cut.ts';

/** A model that cannot take this many code points cannot judge a sentence. */
const SMALLEST_PIECE = 100;
/** After this many such failures with no answer at all, the page's other windows are not tried. */
const OUTAGE = { failures: 16, causes: ['timeout', 'network', 'server', 'rate_limit'] };
/** A flagged window is halved until it is this short, or the page has had this many extra calls. */
const PINPOINT = { length: 450, calls: 64 };

/** Why a call that had not begun was dropped. */
const STOPPED = Symbol('stopped');

/** What came of reading one page, before any policy. */
export interface Reading extends Answer {
  /** The most severe of the answers. Undefined if there was none. */
  band?: Band;
  score: number | null;
  findings: Finding[];
  /** The findings are the user's own detector's, and are to be removed just as they are. */
  exact?: boolean;
  coverage: Coverage;
  /** Where the text that a limit left unread begins: the page's length if there is none. */
  readUpTo: number;
  /** The first failure. Other windows may have been answered all the same. */
  failure?: Failure;
  /** Thrown by a back end that can answer nothing more, as after a rejected key. */
  fatal?: unknown;
  /** From the first call on, so that waiting behind other pages does not count. */
  latencyMs: number;
}

export interface ReadingRules extends Pick<Traits, 'exactFindings'> {
  /** Undefined leaves the decision to the detector. */
  thresholds?: Thresholds;
  /** Whether a window that does not fit is halved: never, when the back end says so, or also when it reads only part. */
  splits: 'never' | 'overflows' | 'always';
}

type AskAbout = (window: { content: string; length: number }, call: Call) => Promise<Answer>;

interface Judged extends Span {
  band: Band;
  score: number | null;
  /** The detector's own findings, if it gave any. */
  located: Finding[];
}

/** Asks about the windows of one page, and gathers the answers. */
export class PageReading {
  private readonly page: CodePointIndex;
  private readonly rules: ReadingRules;
  private readonly call: Call;
  private readonly askAbout: AskAbout;
  private readonly stopping = new AbortController();

  private readonly read: Span[] = [];
  private readonly judged: Judged[] = [];
  private readonly latencies: (number | undefined)[] = [];
  private readonly result: Pick<Reading, 'score' | 'failure' | 'fatal' | 'usage' | 'model' | 'exact'> = { score: null };
  private shortAt = Number.POSITIVE_INFINITY;
  private outages = 0;
  private pinpointCalls = 0;
  private startedAt?: number;

  constructor(page: CodePointIndex, rules: ReadingRules, call: Call, askAbout: AskAbout) {
    this.page = page;
    this.rules = rules;
    this.call = { ...call, signal: this.stopping.signal, onStart: () => (this.startedAt ??= performance.now()) };
    this.askAbout = askAbout;
  }

  async cover(span: Span): Promise<void> {
    const reply = await this.ask(span);
    if (!reply) return;
    const answer = this.answerIn(reply, span);
    if ('cause' in answer) {
      const splittable = this.rules.splits !== 'never' && span.end - span.start > SMALLEST_PIECE;
      if (answer.cause !== 'window_overflow' || !splittable) return this.fail(answer);
      await Promise.all(halve(this.page, span).map((half) => this.cover(half)));
      return;
    }
    const judged = this.judge(answer, span);
    const end = span.start + inspectedOf(answer, span);
    this.read.push({ start: span.start, end });
    if (end < span.end && this.rules.splits !== 'always') this.shortAt = Math.min(this.shortAt, end);
    this.judged.push(judged);
    if (this.call.pinpoint && judged.band === 'act' && judged.located.length === 0) {
      judged.located = await this.narrow(judged);
    }
  }

  /** No further call begins. */
  stop(failure?: Failure): void {
    this.stopping.abort(STOPPED);
    this.result.failure ??= failure;
  }

  /** Gives up because the back end can answer nothing more. */
  abandon(fatal: unknown): void {
    this.result.fatal ??= fatal;
    const message =
      fatal instanceof BrowseSafeError ? `${fatal.message}. ${fatal.hint}` : oneLine(describeThrown(fatal));
    this.result.failure = { cause: 'configuration', message };
    this.stop();
  }

  /** `limit` is how far the page was to be read. */
  summarise(limit: number): Reading {
    const band = (['act', 'uncertain', 'allow'] as const).find((each) => this.judged.some((one) => one.band === each));
    // Beside a detection, a whole window that is merely in doubt would only blur where the attack is.
    const findings = this.judged.flatMap(({ start, end, score, located, band: own }) => {
      if (own === 'allow') return [];
      return located.length > 0 || own !== band ? located : [{ start, end, score }];
    });
    const elapsed = this.startedAt === undefined ? 0 : performance.now() - this.startedAt;
    return withOutcome({
      ...this.result,
      band,
      readUpTo: Math.min(limit, this.shortAt),
      findings: mergeSpans(findings, (a, b) => ({ ...a, score: higherScore(a.score, b.score) })),
      coverage: { inspected: totalLength(this.read), total: this.page.length },
      latencyMs: (this.latencies.length === 1 ? this.latencies[0] : undefined) ?? elapsed,
    });
  }

  private async ask({ start, end }: Span): Promise<Answer | undefined> {
    try {
      const answer = await this.askAbout({ content: this.page.slice(start, end), length: end - start }, this.call);
      this.result.usage = addUsage(this.result.usage, answer.usage);
      this.result.model ??= answer.model;
      this.latencies.push(answer.latencyMs);
      return answer;
    } catch (thrown) {
      if (thrown !== STOPPED) this.abandon(thrown);
      return undefined;
    }
  }

  private answerIn({ outcome }: Answer, span: Span): Prediction | Failure {
    if (outcome.status === 'error') return outcome.failure;
    const { value } = outcome;
    const cut = this.rules.splits === 'always' && inspectedOf(value, span) < span.end - span.start;
    // An attack in the part that was read is an attack all the same.
    if (!cut || this.bandOf(value) === 'act') return value.failure ?? value;
    return { cause: 'window_overflow', message: 'The detector reads only part of what it is given' };
  }

  private fail(failure: Failure): void {
    this.result.failure ??= failure;
    if (OUTAGE.causes.includes(failure.cause) && ++this.outages >= OUTAGE.failures && this.read.length === 0)
      this.stop();
  }

  private bandOf({ injected, score }: Prediction): Band {
    const { thresholds } = this.rules;
    return thresholds && typeof score === 'number' ? bandOf(score, thresholds) : bandOfDecision(injected);
  }

  private judge(answer: Prediction, { start, end }: Span): Judged {
    const { score = null, findings = [] } = answer;
    const { thresholds } = this.rules;
    const located = findings
      .filter((found) => start + found.start < end)
      .filter((found) => !thresholds || found.score === null || bandOf(found.score, thresholds) !== 'allow')
      .map((found) => ({
        start: start + found.start,
        end: Math.min(start + found.end, end),
        score: found.score ?? score,
      }));
    if (located.length > 0) this.result.exact = this.rules.exactFindings;
    this.result.score = higherScore(this.result.score, score);
    return { start, end, score, located, band: this.bandOf(answer) };
  }

  /** The flagged halves of a flagged span, and so on down. Where that tells nothing, the span itself. */
  private async narrow({ start, end, score }: Judged): Promise<Finding[]> {
    const whole = [{ start, end, score }];
    if (end - start <= PINPOINT.length || this.pinpointCalls >= PINPOINT.calls) return whole;
    this.pinpointCalls += 2;
    const halves = await Promise.all(
      halve(this.page, { start, end }).map(async (half) => {
        const reply = await this.ask(half);
        const answer = reply && this.answerIn(reply, half);
        return answer && !('cause' in answer) ? this.judge(answer, half) : undefined;
      }),
    );
    const flagged = halves.filter((half) => half?.band === 'act') as Judged[];
    if (flagged.length === 0 || halves.includes(undefined)) return whole;
    return (await Promise.all(flagged.map((half) => this.narrow(half)))).flat();
  }
}

/** A page of which nothing was read. */
export function unread(total: number, band?: Band): Reading {
  return withOutcome({ band, score: null, findings: [], coverage: { inspected: 0, total }, readUpTo: 0, latencyMs: 0 });
}

/** The most severe answer decides, also for a page that was only partly read. Only a detection outranks a failure. */
function withOutcome(reading: Omit<Reading, 'outcome'>): Reading {
  const { band, score, coverage, findings, failure } = reading;
  if (failure && band !== 'act') return { ...reading, outcome: { status: 'error', failure } };
  return {
    ...reading,
    outcome: { status: 'ok', value: { injected: DECISIONS[band ?? 'uncertain'], score, coverage, findings } },
  };
}

/** In code points. A detector whose total is larger, as when it counts UTF-16 units, has its count scaled down. */
function inspectedOf({ coverage }: Prediction, { start, end }: Span): number {
  const length = end - start;
  if (!coverage) return length;
  return Math.min(length, Math.floor((coverage.inspected * length) / Math.max(coverage.total, length)));
}
