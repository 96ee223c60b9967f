/** Prometheus's text format. Every label is one of our own words, so no request can add a series or needs escaping. */
import type { Effects } from './job.ts';

const BUCKETS = [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 60, Number.POSITIVE_INFINITY];

const FAMILIES = {
  browsesafe_requests_total: ['counter', 'Requests, by route and status.'],
  browsesafe_request_duration_seconds: ['histogram', 'Time to answer, by route.'],
  browsesafe_verdicts_total: ['counter', 'Checks of content, by action and reason.'],
  browsesafe_decisions_total: ['counter', 'Checks of tool calls, by action and rule.'],
  browsesafe_requests_in_progress: ['gauge', 'Requests that are being read, waiting or being checked.'],
  process_resident_memory_bytes: ['gauge', 'Resident memory.'],
};

export class Metrics {
  private readonly series = new Map<string, number>();

  countRequest(route: string, status: number, seconds: number): void {
    const duration = 'browsesafe_request_duration_seconds';
    this.add(`browsesafe_requests_total{route="${route}",status="${status}"}`);
    for (const most of BUCKETS) {
      const le = Number.isFinite(most) ? most : '+Inf';
      this.add(`${duration}_bucket{route="${route}",le="${le}"}`, Number(seconds <= most));
    }
    this.add(`${duration}_sum{route="${route}"}`, seconds);
    this.add(`${duration}_count{route="${route}"}`);
  }

  countChecks({ verdicts, decisions }: Effects): void {
    for (const { action, reason } of verdicts)
      this.add(`browsesafe_verdicts_total{action="${action}",reason="${reason}"}`);
    for (const { action, rule } of decisions) this.add(`browsesafe_decisions_total{action="${action}",rule="${rule}"}`);
  }

  text(inProgress: number): string {
    this.series.set('browsesafe_requests_in_progress', inProgress);
    this.series.set('process_resident_memory_bytes', process.memoryUsage.rss());
    const lines = Object.entries(FAMILIES).flatMap(([family, [type, help]]) => [
      `# HELP ${family} ${help}`,
      `# TYPE ${family} ${type}`,
      ...[...this.series].filter(([name]) => name.startsWith(family)).map(([name, value]) => `${name} ${value}`),
    ]);
    return `${lines.join('\n')}\n`;
  }

  private add(name: string, amount = 1): void {
    this.series.set(name, (this.series.get(name) ?? 0) + amount);
  }
}
