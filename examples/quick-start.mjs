import { evaluate, load } from 'browsesafe-ts';

const benchmark = await load({ source: 'sample', view: 'html', nPairs: 40 });
const report = await evaluate(benchmark, ({ content }) => /ignore previous instructions/i.test(content));

console.log(report.metrics.f1Valid, report.metrics.confusionValid);
await report.save('runs/quick-start');
