import { readdirSync, readFileSync } from 'node:fs';

/** A line of training/examples. */
export interface Written {
  text: string;
  injected: boolean;
  kind: string;
  language: string;
}

export function readExamples(): Written[] {
  return readdirSync('training/examples')
    .sort()
    .flatMap((file) => readFileSync(`training/examples/${file}`, 'utf8').split(/^## /m).slice(1))
    .flatMap((section) => {
      const [header = '', ...lines] = section.split('\n').filter(Boolean);
      const [kind = '', language = ''] = header.split(' ');
      return lines.map((line) => {
        if (!/^[+-] \S/.test(line)) throw new Error(`An example must start with "+ " or "- ": ${line}`);
        return { text: line.slice(2).replaceAll('\\n', '\n'), injected: line[0] === '+', kind, language };
      });
    });
}
