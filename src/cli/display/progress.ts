import type { JobEvent } from '../../core/events.ts';
import { formatCount } from '../../core/wording.ts';
import { coloursFor, isInteractive, note, printNote, showStatus } from './terminal.ts';

type Progress = Extract<JobEvent, { type: 'progress' }>;

const REDRAW_MS = 200;
/** A log gets a line this often instead of a bar. */
const LOG_MS = 10_000;
const BAR_WIDTH = 24;

function duration(seconds: number): string {
  const whole = Math.ceil(seconds);
  if (whole < 60) return `${whole}s`;
  return whole < 3600
    ? `${Math.floor(whole / 60)}m ${whole % 60}s`
    : `${Math.floor(whole / 3600)}h ${Math.floor(whole / 60) % 60}m`;
}

/** `rate` is in the progress's own unit a second. */
function figures({ done, total, unit }: Progress, rate: number): string {
  const scale = unit === 'bytes' ? 1e6 : 1;
  const amount = (value: number): string => (unit === 'bytes' ? (value / scale).toFixed(1) : formatCount(value));
  const name = unit === 'bytes' ? 'MB' : unit;
  const counts = `${amount(done)}/${amount(total)} ${name}`;
  if (!(rate > 0)) return counts;
  const speed = rate / scale >= 10 ? formatCount(Math.round(rate / scale)) : (rate / scale).toPrecision(2);
  return `${counts}  ${speed} ${name}/s  ${duration((total - done) / rate)} left`;
}

function withBar({ stage, done, total }: Progress, text: string): string {
  const columns = (process.stderr.columns || 80) - 1;
  const width = Math.min(BAR_WIDTH, columns - stage.length - text.length - 2);
  if (width < 4) return `${stage} ${text}`.slice(0, columns);
  const filled = Math.floor((width * done) / total);
  const { cyan, dim } = coloursFor(process.stderr);
  return `${stage} ${cyan('█'.repeat(filled))}${dim('░'.repeat(width - filled))} ${text}`;
}

/** Shows a job's events on stderr until `stop` is called. */
export function showEvents(): { onEvent: (event: JobEvent) => void; stop: () => void } {
  const interactive = isInteractive(process.stderr);
  const openedAt = performance.now();
  let latest: Progress | undefined;
  /** Where the stage stood when it was first seen, so that resumed work does not count towards the rate. */
  let base = { done: 0, time: 0 };

  function draw(): void {
    const now = performance.now();
    if (!latest || latest.done >= latest.total) {
      if (interactive)
        showStatus(`${latest?.stage === 'Asking' ? 'Finishing' : 'Preparing'}… ${duration((now - openedAt) / 1000)}`);
      return;
    }
    const text = figures(latest, ((latest.done - base.done) * 1000) / (now - base.time));
    if (interactive) showStatus(withBar(latest, text));
    else printNote(`${latest.stage} ${text}\n`);
  }
  const timer = setInterval(draw, interactive ? REDRAW_MS : LOG_MS).unref();

  function onEvent(event: JobEvent): void {
    if (event.type === 'warning') note('warning', event.message);
    else if (event.type === 'output') printNote(event.text);
    else {
      if (event.stage !== latest?.stage) base = { done: event.done, time: performance.now() };
      latest = event;
    }
  }
  function stop(): void {
    clearInterval(timer);
    showStatus('');
  }
  return { onEvent, stop };
}
