import type { Command } from 'commander';

export function addWorker(_program: Command): void {}
