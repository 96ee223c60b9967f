import type { Command } from 'commander';

export function addScan(_program: Command): void {}
