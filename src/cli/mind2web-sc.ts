import type { Command } from 'commander';

export function addMind2WebSc(_program: Command): void {}
