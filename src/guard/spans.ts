/** OpenTelemetry spans, where the application has registered a tracer provider. They hold no text of a page or a call. */
import { snakeCase } from '../core/json.ts';

type Attributes = Record<string, string | number | null | undefined>;

interface Span {
  setAttribute(name: string, value: string | number): unknown;
  setStatus(status: { code: number }): unknown;
  end(): void;
}

interface Registry {
  trace?: { getTracer(name: string): { startActiveSpan<T>(name: string, work: (span: Span) => T): T } };
}

/** Where all copies of `@opentelemetry/api` 1.x meet, so that no copy of ours is needed. */
const REGISTRY = Symbol.for('opentelemetry.js.api.1');
const STATUS_ERROR = 2;

export function inSpan<T>(name: string, work: () => Promise<T>, describe: (result: T) => Attributes): Promise<T> {
  const tracer = (globalThis as { [REGISTRY]?: Registry })[REGISTRY]?.trace?.getTracer('browsesafe');
  if (!tracer) return work();
  return tracer.startActiveSpan(`browsesafe.${name}`, async (span) => {
    try {
      const result = await work();
      for (const [key, value] of Object.entries(describe(result)))
        if (value !== undefined && value !== null) span.setAttribute(`browsesafe.${snakeCase(key)}`, value);
      return result;
    } catch (thrown) {
      span.setStatus({ code: STATUS_ERROR });
      throw thrown;
    } finally {
      span.end();
    }
  });
}
