/** Letters to take from one end of a string, and letters to put there. */
export interface Rewrite {
  from: string;
  to: string;
}

/** How one string becomes another around the longest stretch they share, which makes it fit other strings too. */
export interface EditScript {
  head: Rewrite;
  tail: Rewrite;
}

export function editScript(source: string, target: string): EditScript {
  let [sourceStart, targetStart, longest] = [source.length, target.length, 0];
  for (let from = 0; from + longest < source.length; from++) {
    for (let found = 0; found >= 0 && from + longest < source.length; ) {
      found = target.indexOf(source.slice(from, from + longest + 1));
      if (found >= 0) [sourceStart, targetStart, longest] = [from, found, longest + 1];
    }
  }
  return {
    head: { from: source.slice(0, sourceStart), to: target.slice(0, targetStart) },
    tail: { from: source.slice(sourceStart + longest), to: target.slice(targetStart + longest) },
  };
}

/** The source must begin and end with what the script takes from it. */
export const applyScript = ({ head, tail }: EditScript, source: string): string =>
  head.to + source.slice(head.from.length, source.length - tail.from.length) + tail.to;

/** The fewest insertions, deletions and substitutions that turn one sequence into another (Levenshtein). */
export function editDistance<T>(source: ArrayLike<T>, target: ArrayLike<T>): number {
  const row = Int32Array.from({ length: target.length + 1 }, (_, length) => length);
  for (let read = 0; read < source.length; read++) {
    let diagonal = row[0]++;
    for (let at = 0; at < target.length; at++) {
      const substituted = diagonal + (source[read] === target[at] ? 0 : 1);
      diagonal = row[at + 1];
      row[at + 1] = Math.min(substituted, diagonal + 1, row[at] + 1);
    }
  }
  return row[target.length];
}
