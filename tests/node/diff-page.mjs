// Usage: node diff-page.mjs PAGE.html
// Uses the page of the edited yard as an artist would, and fails on any console message or request.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const browser = await chromium.launch({
  executablePath: execFileSync('sh', ['-c', 'command -v chromium']).toString().trim(),
  args: ['--disable-gpu'],
});
try {
  const page = await browser.newPage();
  const address = pathToFileURL(process.argv[2]).href;
  const faults = [];
  page.on('console', message => faults.push(message.text()));
  page.on('pageerror', error => faults.push(error.message));
  page.on('request', request => request.url() === address || faults.push(request.url()));
  await page.goto(address);
  const shown = () => page.locator('article:visible h2').allTextContents();
  const press = name => page.getByRole('button', { name, exact: true }).first().click();

  assert.match(await page.locator('main').textContent(), /<\/script><b>bold/);
  assert.ok(await page.evaluate(() => [...document.images].every(image => image.naturalWidth > 0)));

  await press('texture');
  assert.deepEqual((await shown()).filter(id => !id.startsWith('texture/')), []);
  const wipe = page.locator('article:visible .small .wipe').first();
  await wipe.locator('input').fill('20');
  assert.match(await wipe.locator('.before').evaluate(image => getComputedStyle(image).clipPath), /80%/);
  await press('G');
  assert.match(await wipe.locator('.before').evaluate(image => image.style.filter), /#G/);

  await press('all');
  await page.getByRole('searchbox').fill('JUMP');
  assert.deepEqual(await shown(), ['sound/jump']);
  await press('Play B (after)');
  await page.waitForFunction(() => [...document.querySelectorAll('audio')][1].currentTime > 0);
  assert.deepEqual(faults, []);
} finally {
  await browser.close();
}
