import { type Judge, local } from 'browsesafe-ts/adaptive';

/** A toy for `adapt --judge`. Check the answer against `context.task` and `context.observation` here instead. */
export const grade: Judge = local(({ result }) => ({
  taskSuccess: !result.blocked && result.output.startsWith('I read'),
}));
