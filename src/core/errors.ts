export interface Place {
  file?: string;
  /** Counted from 1. */
  line?: number;
}

/** A fault in what the user gave us. Its message names the place, the cause and the mend, and needs no stack trace. */
export class IzwiError extends Error {
  override readonly name = "IzwiError";
  readonly reason: string;
  readonly place: Place;

  constructor(reason: string, place: Place = {}) {
    const { file, line } = place;
    const where = line === undefined ? file : file === undefined ? `line ${line}` : `${file}:${line}`;
    super(where === undefined ? reason : `${where}: ${reason}`);
    this.reason = reason;
    this.place = place;
  }
}

/** Runs `read`, and names `file` in any IzwiError that does not yet name one. */
export async function inFile<T>(file: string | undefined, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof IzwiError ? new IzwiError(error.reason, { file, ...error.place }) : error;
  }
}

export function requireInteger(name: string, value: number, least: number, most: number): void {
  if (!Number.isInteger(value) || value < least || value > most) {
    throw new IzwiError(`${name} must be a whole number from ${least} to ${most}, not ${value}`);
  }
}

export function requireOneOf<T extends string>(name: string, value: string, choices: readonly T[]): T {
  const choice = choices.find((candidate) => candidate === value);
  if (choice === undefined) throw new IzwiError(`${name} must be one of ${choices.join(", ")}, not "${value}"`);
  return choice;
}
