import { expect, onTestFinished } from 'vitest';
import { sharedBrowser } from './browser.ts';

/** A new visitor. Its test fails on a dialog, a script's error or a breach of the page's policy. */
export async function open(url) {
  const context = await (await sharedBrowser()).newContext({ baseURL: url });
  const faults = [];
  context.on('console', (message) => message.text().includes('status of') || faults.push(message.text()));
  context.on('dialog', (dialog) => faults.push('a dialog') && dialog.dismiss());
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  return context.newPage();
}

export async function follow(page, role, name) {
  await Promise.all([page.waitForEvent('load'), page.getByRole(role, { name, exact: true }).click()]);
  return page.locator('body').innerText();
}

export async function signInWithToken(url, token) {
  const page = await open(url);
  await page.goto('/sign-in');
  await page.getByLabel('Token').fill(token);
  await follow(page, 'button', 'Sign in with the token');
  return page;
}

export async function upload(page, file, fields) {
  await page.getByLabel('Predictions').setInputFiles(file);
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label).fill(value);
  await page.getByLabel('Request publication').check();
  return follow(page, 'button', 'Upload and score');
}

export const asFile = (text) => ({ name: 'file', mimeType: 'text/plain', buffer: Buffer.from(text) });

/** A double click on a slow connection: the server gets the form twice, and the browser shows the second answer. */
export async function sendTwice(page, name) {
  await page.getByRole('button', { name, exact: true }).evaluate((button) => button.classList.add('sent'));
  const { address, parts } = await page.$eval('.sent', async (button) => {
    const entries = [...new FormData(button.form)].map(async ([key, value]) => [
      key,
      await value.text?.(),
      String(value),
    ]);
    return {
      address: button.getAttribute('formaction') ?? button.form.getAttribute('action'),
      parts: await Promise.all(entries),
    };
  });
  const form = new FormData();
  for (const [key, file, text] of parts) form.set(key, file === undefined ? text : new File([file], key));
  const headers = { origin: new URL(page.url()).origin };
  const first = page.request.post(address, {
    ...(parts.length > 0 ? { multipart: form } : { form }),
    headers,
    maxRedirects: 0,
  });
  const [answer, text] = await Promise.all([first, follow(page, 'button', name)]);
  expect(answer.status()).toBeLessThan(400);
  return text;
}
