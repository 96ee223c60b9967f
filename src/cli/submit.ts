import type { Command } from 'commander';

export function addSubmit(_program: Command): void {}
