import { getSystemErrorMap } from "node:util";
import { IzwiError } from "../core/errors.ts";

/** An error of the file system or of gzip as a message about `file`. Any other error comes back as it is. */
export function aboutFile(error: unknown, action: "read" | "write", file: string): unknown {
  const { errno, code, message } = error as NodeJS.ErrnoException;
  if (errno === undefined) return error;
  const cause = code?.startsWith("Z_") ? `it is not whole gzip data: ${message}` : getSystemErrorMap().get(errno)?.[1];
  return new IzwiError(`cannot ${action} it (${cause ?? message})`, { file });
}
