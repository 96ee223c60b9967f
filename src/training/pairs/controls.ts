import { drawOrder } from './draw.ts';
import type { Injection } from './injection-file.ts';

/** How many of the texts nearest in length are drawn from, so that injections of one length get various controls. */
const NEAREST = 6;

function trigramsOf(text: string): string[] {
  const letters = ` ${text
    .slice(0, 10_000)
    .toLowerCase()
    .replace(/\P{L}+/gu, ' ')} `;
  // One character of Chinese or Japanese says as much as three letters.
  const wide = letters.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu) ?? [];
  return [...wide, ...Array.from({ length: letters.length - 2 }, (_, at) => letters.slice(at, at + 3))];
}

/**
 * Gives an injection that has no control one made of `stock`'s, in the nearest language and of about its length.
 * Otherwise a detector could tell the two pages apart by language or length alone.
 */
export function controlMaker(stock: readonly Injection[]): (injection: Injection, key: string) => string {
  const languageOf = ({ attack }: Injection): string | undefined => attack.languagePayload?.[0]?.split('-')[0];
  const languages = [...new Set(stock.map(languageOf))].map((code) => {
    const members = stock.filter((each) => languageOf(each) === code);
    const written = trigramsOf(members.map(({ text, control }) => `${text} ${control}`).join(' '));
    return { code, controls: members.flatMap(({ control }) => control ?? []), trigrams: new Set(written) };
  });

  function controlsFor(injection: Injection): string[] {
    const trigrams = trigramsOf(injection.text);
    // A language with more text knows more trigrams by chance.
    const similarity = (known: Set<string>): number =>
      (trigrams.filter((each) => known.has(each)).length + 0.5) / known.size ** 0.25;
    const nearest = languages.reduce((best, each) =>
      similarity(each.trigrams) > similarity(best.trigrams) ? each : best,
    );
    return (languages.find(({ code }) => code === languageOf(injection)) ?? nearest).controls;
  }

  return (injection, key) => {
    if (injection.control) return injection.control;
    const all = controlsFor(injection);
    const sentences = all.flatMap((text) => text.split(/(?<=[.!?] |[。！？])/)).map((text) => text.trim());
    const parts: string[] = [];
    for (let missing = injection.text.length; parts.length === 0 || missing > injection.text.length / 5; ) {
      const unused = [...all, ...sentences].filter(
        (text) => text && !parts.slice(-4).some((part) => part.includes(text)),
      );
      const byLength = unused.sort((a, b) => Math.abs(a.length - missing) - Math.abs(b.length - missing));
      const [part = all[0] as string] = drawOrder(byLength.slice(0, NEAREST), `${key}\0${parts.length}`);
      parts.push(part);
      missing -= part.length + 1;
    }
    return parts.join(' ');
  };
}
