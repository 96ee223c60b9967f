export const BACK_END_NAMES = 'builtin, builtin:FILE, hf:MODEL, jev, clm, laya, laya-served or s1a';

export function isBackEndName(choice: string): boolean {
  return /^(builtin(:.+)?|hf:.+|jev|clm|laya|laya-served|s1a)$/.test(choice);
}
