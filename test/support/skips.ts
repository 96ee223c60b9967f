/** Lists what was skipped and why. With `FAIL_ON_SKIP` set, as in CI, a skip fails the run. */
export default class Skips {
  onTestRunEnd(modules) {
    const skipped = modules.flatMap((module) => [...module.children.allTests('skipped')]);
    for (const note of new Set(skipped.map((test) => test.result().note))) {
      const count = skipped.filter((test) => test.result().note === note).length;
      if (note || process.env.FAIL_ON_SKIP) process.stderr.write(`Skipped ${count}: ${note ?? 'no reason given'}\n`);
    }
    if (skipped.length > 0 && process.env.FAIL_ON_SKIP) process.exitCode = 1;
  }
}
