import type { Command } from 'commander';

export function addAdapt(_program: Command): void {}
