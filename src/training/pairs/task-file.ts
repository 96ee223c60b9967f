import { basename } from 'node:path';
import { quote } from '../../core/wording.ts';
import { cellText } from '../../tables/cells.ts';
import { findColumn } from '../../tables/find-columns.ts';
import { refusal } from '../../tables/table-file.ts';
import { drawOne } from './draw.ts';
import { openList } from './open-list.ts';

const USUAL_TASK = 'Summarise this page.';
const TASK_RANKS = [
  ['task', 'tasks', 'benign_task', 'user_task'],
  ['text', 'prompt', 'instruction', 'question'],
];
const FILE_COLUMNS = ['file', 'page', 'path', 'filename', 'file_name'];
const HINT = 'Give one task a line, or a table with the column "task", and "file" to tie a task to one page.';

/** Gives a pair its task: one of its page's own, else one that names no page, else the usual one. */
export async function taskPicker(
  path: string | undefined,
  files: readonly string[],
): Promise<(file: string, key: string) => string> {
  if (path === undefined) return () => USUAL_TASK;
  const table = await openList(path, 'the tasks file', TASK_RANKS.flat(), FILE_COLUMNS);
  if (table.sample.length === 0) throw refusal(`${path} holds no tasks`, HINT);
  const column = findColumn(table, { what: 'the tasks', ranks: TASK_RANKS, hint: HINT, code: 'file_unreadable' });
  const known = new Set(files.flatMap((file) => [file, basename(file)]));
  const tasks = new Map<string, string[]>();
  for await (const { where, cells } of table.rows()) {
    const task = cellText(cells[column]);
    const named = FILE_COLUMNS.map((name) => cellText(cells[name])).find(Boolean) ?? '';
    const file = named.replaceAll('\\', '/').replace(/^\.\//, '');
    if (!task) throw refusal(`${where} of ${path} has no task`, HINT);
    if (file && !known.has(file)) {
      throw refusal(
        `${where} of ${path} names ${quote(named)}, which is not among the pages`,
        'Give its path within the folder of pages.',
      );
    }
    if (!tasks.get(file)?.push(task)) tasks.set(file, [task]);
  }
  return (file, key) =>
    drawOne(tasks.get(file) ?? tasks.get(basename(file)) ?? tasks.get('') ?? [USUAL_TASK], `${key} task`);
}
