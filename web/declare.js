// Prints the types of the functions' options, from the settings' own rows. web/build runs it beside the built package.
import { callInAWorker } from "./lib/calls.js";

/** @type {Record<string, [string, string, string][]>} */
const functions = (await callInAWorker(() => "options", [], {})).answer;
console.log("/** What would follow the flag. A list stands for its items, and an object for pairs of a name and a value. */");
console.log("export type Value = string | number | bigint | boolean | null | readonly Value[] | { [name: string]: Value };");
for (const [name, options] of Object.entries(functions)) {
  console.log(`export interface ${name}Settings {`);
  options.forEach(([option, type, help]) => console.log(`  /** ${help.replaceAll("*/", "* /")} */\n  ${option}?: ${type};`));
  console.log("}");
}
