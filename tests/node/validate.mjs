// Usage: node validate.mjs FILE.glb...
// Runs the Khronos validator on each file, and fails on any error or warning.
import { readFile } from 'node:fs/promises';
import { validateBytes } from 'gltf-validator';

const WARNING = 1;
const files = process.argv.slice(2);
let faults = 0;
for (const file of files) {
  const { issues } = await validateBytes(new Uint8Array(await readFile(file)));
  for (const { severity, pointer, message } of issues.messages) {
    if (severity <= WARNING) {
      console.log(`${file}${pointer ?? ''}: ${message}`);
      faults += 1;
    }
  }
}
console.log(`${files.length} files, ${faults} faults`);
process.exitCode = faults > 0 || files.length === 0 ? 1 : 0;
