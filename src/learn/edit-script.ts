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

/**
 * The fewest insertions, deletions and substitutions that turn one sequence into another (Levenshtein), or infinity if
 * that is over `most`. It follows each diagonal as far as so many edits reach (Ukkonen 1985), so the time grows with the
 * distance, and long sequences that are alike are quick.
 */
export function editDistance<T>(source: ArrayLike<T>, target: ArrayLike<T>, most = Number.POSITIVE_INFINITY): number {
  const limit = Math.min(most, Math.max(source.length, target.length));
  const middle = limit + 1;
  // How much of the source is read on each diagonal, where the target is ahead of it by the diagonal's number.
  const reach = new Int32Array(2 * limit + 3).fill(-2);
  reach[middle] = -1;
  for (let edits = 0; edits <= limit; edits++) {
    const first = -Math.min(edits, source.length);
    let inserting = reach[middle + first - 1];
    for (let diagonal = first; diagonal <= Math.min(edits, target.length); diagonal++) {
      const end = Math.min(source.length, target.length - diagonal);
      const before = reach[middle + diagonal];
      let read = Math.min(end, Math.max(inserting, before + 1, reach[middle + diagonal + 1] + 1));
      while (read < end && source[read] === target[read + diagonal]) read++;
      if (read === source.length && read + diagonal === target.length) return edits;
      inserting = before;
      reach[middle + diagonal] = read;
    }
  }
  return Number.POSITIVE_INFINITY;
}
