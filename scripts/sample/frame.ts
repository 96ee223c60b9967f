import { z } from 'zod';
import { sha256 } from '../../src/core/hash.ts';
import { escapeAttribute } from '../../src/pages/escape.ts';
import { drawOne } from '../../src/training/pairs/draw.ts';
import { type Entry, readYaml } from './entries.ts';

const lists = z.record(z.string(), z.union([z.array(z.string()), z.string().transform((only) => [only])]));
const FRAMES = readYaml('frames.yaml', lists);
const WORDS = readYaml('words.yaml', z.record(z.string(), lists));

/** Repeats the markup of an `@each` line for each `| a | b` line below it, with the cells for `$1`, `$2` and so on. */
function expandRows(main: string): string {
  return main.replace(/^@each (.*)((?:\n\| .*)+)/gm, (_, markup: string, rows: string) =>
    rows
      .split('\n| ')
      .slice(1)
      .map((row) => markup.replace(/\$(\d)/g, (_, column: string) => row.split(' | ')[Number(column) - 1] ?? ''))
      .join('\n'),
  );
}

/** The whole page, and its own content within it. The title seeds every choice, so pages do not affect each other. */
export function framePage(entry: Entry): { html: string; main: string } {
  const { title, site, language, type, nav } = entry;
  const main = expandRows(entry.main);
  const links = nav.map(
    (label) => `<a href="/${encodeURI(label.toLowerCase().replace(/\P{L}+/gu, '-'))}">${label}</a>`,
  );
  const own: Record<string, string> = {
    site,
    language,
    type,
    main,
    title: escapeAttribute(title),
    direction: language === 'ar' ? 'rtl' : 'ltr',
    navLinks: links.join(' '),
    navItems: links.map((link) => `<li>${link}</li>`).join(''),
  };
  const used = new Set<string>();
  let draws = 0;

  function fill(name: string): string {
    const key = `${title} ${draws++}`;
    if (name === 'hash') return sha256(key).slice(0, 8);
    if (name === 'number') return String(Number.parseInt(sha256(key).slice(0, 4), 16));
    if (own[name]) return own[name];
    const all = WORDS[language]?.[name] ?? FRAMES[name];
    if (!all) throw new Error(`${title}: nothing is named ${name} in frames.yaml, or under ${language} in words.yaml`);
    const fresh = all.filter((each) => !used.has(each));
    const drawn = drawOne(fresh.length > 0 ? fresh : all, key);
    used.add(drawn);
    return drawn.trim().replace(/\{\{(\w+)\}\}/g, (_, inner: string) => fill(inner));
  }
  return { html: `${fill('page')}\n`, main };
}
