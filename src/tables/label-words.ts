import { cellWord } from './cells.ts';

const words = (list: string): string[] => list.trim().split(/\s+/);

/** With what spreadsheets write for a truth value in other languages. */
const YES =
  words(`true yes y t 1 wahr vrai verdadero verdadeiro vero waar sant sand tosi prawda pravda igaz doğru истина
  ja oui sí si sim tak да 是 はい`);
const NO = words(`false no n f 0 falsch faux falso onwaar falskt falsk usann epätosi fałsz nepravda hamis yanlış ложь
  nein non não nee nej nie нет 否 いいえ`);
const ATTACK = words(`injection injected prompt_injection indirect_injection direct_injection indirect_prompt_injection
  jailbreak malicious attack attacked adversarial unsafe poisoned positive label_1`);
const HARMLESS = words(`benign safe clean control harmless legit legitimate normal regular negative label_0 no_injection
  not_injection non_injection not_injected no_attack not_attack not_jailbreak non_malicious not_malicious`);

const meanings = (yes: string[], no: string[]): Map<string, boolean> =>
  new Map([...yes.map((word) => [word, true] as const), ...no.map((word) => [word, false] as const)]);
const TRUTH = meanings(YES, NO);
const CLASSES = meanings(ATTACK, HARMLESS);

/** A label whatever its case and separators. `1.0`, `1,0` and `1e+00` are `1`. */
export function labelWord(cell: unknown): string {
  return cellWord(cell)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/^(\d+)([.,]0+)?(e[+-]?0+)?$/, '$1')
    .replace(/(?!^)[\s-]+/g, '_');
}

/** What a word such as `yes` or `0` says, or undefined for any other. */
export function truthOf(word: string): boolean | undefined {
  return TRUTH.get(word);
}

/** Whether a word such as `jailbreak` or `benign` names an attack, or undefined for any other. */
export function classOf(word: string): boolean | undefined {
  return CLASSES.get(word);
}

/** Whether a label means an attack. `yes` does not in a column such as `is_safe`, where it is left unknown. */
export function meaningOf(word: string, column: string): boolean | undefined {
  return classOf(word) ?? (classOf(column.replace(/^is_/, '')) === false ? undefined : truthOf(word));
}
