// Components are mixed token by token, since that is where models of different units agree on what has been said.
// Each function takes, for every component, the bits it gives each token.

/** The bits of each token under the mixture. */
export function mixCosts(costs: readonly Float64Array[], weights: readonly number[]): Float64Array {
  if (costs.length === 1) return costs[0];
  const mixed = new Float64Array(costs[0].length);
  for (let token = 0; token < mixed.length; token++) {
    const least = leastCost(costs, token);
    let total = 0;
    for (let member = 0; member < costs.length; member++)
      total += weights[member] * relative(costs[member][token], least);
    mixed[token] = least - Math.log2(total);
  }
  return mixed;
}

/** The same for one token, given the bits that each component gives it. */
export function mixCost(costs: Float64Array, weights: ArrayLike<number>): number {
  if (costs.length === 1) return costs[0];
  let least = costs[0];
  for (let member = 1; member < costs.length; member++) least = Math.min(least, costs[member]);
  let total = 0;
  for (let member = 0; member < costs.length; member++) total += weights[member] * relative(costs[member], least);
  return least - Math.log2(total);
}

/** The weights under which the tokens are likeliest, by expectation-maximisation. */
export function fitWeights(costs: readonly Float64Array[], rounds = 50): number[] {
  const likelihoods = likelihoodsOf(costs);
  let weights: Float64Array = new Float64Array(costs.length).fill(1 / costs.length);
  for (let round = 0; round < rounds; round++) weights = reweigh(likelihoods, weights);
  return [...weights];
}

/** A row for each token: each member's probability for it, over the likeliest member's. */
export function likelihoodsOf(costs: readonly Float64Array[]): Float64Array {
  const members = costs.length;
  const likelihoods = new Float64Array(costs[0].length * members);
  for (let token = 0; token < costs[0].length; token++) {
    const least = leastCost(costs, token);
    for (let member = 0; member < members; member++)
      likelihoods[token * members + member] = relative(costs[member][token], least);
  }
  return likelihoods;
}

function reweigh(likelihoods: Float64Array, weights: Float64Array): Float64Array {
  const members = weights.length;
  // One made-up token for each member keeps every weight above 0.
  const shares = new Float64Array(members).fill(1);
  for (let row = 0; row < likelihoods.length; row += members) {
    let total = 0;
    for (let member = 0; member < members; member++) total += weights[member] * likelihoods[row + member];
    for (let member = 0; member < members; member++)
      shares[member] += (weights[member] * likelihoods[row + member]) / total;
  }
  return shares.map((share) => share / (likelihoods.length / members + members));
}

/** A probability over the likeliest member's, since that of a long token is too small for a float. */
export const relative = (cost: number, least: number): number => Math.exp((least - cost) * Math.LN2);

function leastCost(costs: readonly Float64Array[], token: number): number {
  let least = costs[0][token];
  for (let member = 1; member < costs.length; member++) least = Math.min(least, costs[member][token]);
  return least;
}
