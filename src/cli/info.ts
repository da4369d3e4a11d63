import type { Command } from "commander";
import { readModel } from "../node/models.ts";
import { type Description, describeModel } from "../pack/describe.ts";
import { asSize } from "../pack/format.ts";
import { jsonOption } from "./options.ts";
import { asJson, emit } from "./terminal.ts";

const LONGEST_SETTING = 160;

export function define(command: Command): void {
  command
    .argument("<file>", "a model or a pack")
    .addOption(jsonOption())
    .action(async (path: string, flags: { json?: boolean }) => {
      const description = await readModel(path, describeModel);
      await emit(flags.json ? asJson(description) : outline(path, description, ""));
    });
}

function outline(name: string, { kind, bytes, settings, parts }: Description, indent: string): string {
  const inner = `${indent}  `;
  const shown = (json: string) =>
    json.length > LONGEST_SETTING ? `${json.slice(0, 60)}… (in full with --json)` : json;
  return [
    `${indent}${name}: ${kind}, ${asSize(bytes)}\n`,
    ...Object.entries(settings).map(([setting, value]) => `${inner}${setting} = ${shown(JSON.stringify(value))}\n`),
    ...Object.entries(parts).map(([partName, part]) => outline(partName, part, inner)),
  ].join("");
}
