import type { Command } from 'commander';

export function addPairs(_program: Command): void {}
