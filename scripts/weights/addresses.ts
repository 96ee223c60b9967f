import { pick, type Random } from '../../src/core/random.ts';

const RESERVED = /\b(?:example\.(?:com|org|net)|(?<=[\w-]\.)(?:example|test|invalid))\b(?![.(]\w)/gi;
const ENDINGS = ['com', 'com', 'com', 'com', 'org', 'net', 'io', 'co', 'de', 'dev', 'info', 'co.uk', 'app', 'ai'];
const NAMES = ['gmail', 'gmail', 'outlook', 'yahoo', 'github', 'google', 'mail', 'company', 'example', 'cloud', 'web'];

/**
 * Gives reserved domains an ordinary ending, in memory only. Our examples all have reserved ones and real text has few,
 * so the model would otherwise learn to tell them apart by that.
 */
export function withRealAddresses(text: string, random: Random): string {
  return text
    .replace(/(?<=\w@)[\w.-]+\.(?:example|test|invalid)\b/g, (domain) => (random() < 0.3 ? 'example.com' : domain))
    .replace(RESERVED, (ending) => `${ending.includes('.') ? `${pick(NAMES, random)}.` : ''}${pick(ENDINGS, random)}`);
}
