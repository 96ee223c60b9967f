import { expect, test } from 'vitest';
import { decodePage } from './decode-page.ts';
import { guessView } from './guess-view.ts';

const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const JAPAN = [0x93, 0xfa, 0x96, 0x7b];
const PAGE = '<p>Café “menu”</p>';

test.for([
  ['UTF-8', bytes(PAGE), PAGE],
  ['UTF-8 with a BOM', bytes(`\ufeff${PAGE}`), PAGE],
  ['UTF-16LE', Buffer.from(`\ufeff${PAGE}`, 'utf16le'), PAGE],
  ['UTF-16BE', Buffer.from(`\ufeff${PAGE}`, 'utf16le').swap16(), PAGE],
  ['UTF-16 with no BOM', Buffer.from(PAGE, 'utf16le'), PAGE],
  ['undeclared Windows-1252', bytes('<p>Caf', [0xe9, 0x20, 0x93], 'menu', [0x94], '</p>'), PAGE],
  ['Shift_JIS', bytes('<meta charset="Shift_JIS">', JAPAN), '日本'],
  ['http-equiv', bytes('<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=x-sjis">', JAPAN), '日本'],
  ['a late declaration', bytes(`<!--${' '.repeat(3000)}--><meta charset=shift_jis>`, JAPAN), '日本'],
  ['ISO-2022-JP', bytes('<meta charset=iso-2022-jp>\x1b$BF|K\\\x1b(B'), '日本'],
  ['UTF-8 under a stale declaration', bytes(`<meta charset=windows-1252>${PAGE}`), PAGE],
  ['an XML declaration', bytes('<?xml version="1.0" encoding="Shift_JIS"?><a>', JAPAN), '日本'],
  ['UTF-8 with a stray byte', bytes('<p>Caf', [0xe9], ' 日本'), '日本'],
  ['UTF-8 cut within a character', bytes('<p>é日本').subarray(0, -1), 'é日\ufffd'],
  ['a label that would blank the page', bytes('<meta charset=iso-2022-kr>Caf', [0xe9]), 'Café'],
])('%s', ([, saved, ending]) => {
  const text = decodePage(saved, 'html');
  expect(text.slice(-ending.length)).toBe(ending);
  expect(text[0]).toBe('<');
});

test.for([
  ['<!DOCTYPE html><title>x', '', 'html'],
  ['\n  <div class=a>', '', 'html'],
  ['Hello', 'SAVED.HTM', 'html'],
  ['<details>', 'notes.md', 'markdown'],
  ['- banner:\n  - link "Home":\n    - /url: /\n- heading "Shop" [level=1]', 'tree.yaml', 'accessibility'],
  ['- eggs\n- milk', '', 'markdown'],
  ['If a < b, stop.', '', 'markdown'],
])('the view of %j in %j is %s', ([text, path, view]) => expect(guessView(text, path)).toBe(view));
