// The contenders take turns, so that a change in the machine's load hits all of them alike.

/** Calls `run` for about `milliseconds`, and returns the nanoseconds that one call took. */
function time(run, milliseconds) {
  const start = performance.now();
  let calls = 0;
  let elapsed = 0;
  for (let batch = 1; elapsed < milliseconds; batch = Math.max(1, Math.ceil(calls / 4))) {
    for (let call = 0; call < batch; call++) run();
    calls += batch;
    elapsed = performance.now() - start;
  }
  return (elapsed * 1e6) / calls;
}

/**
 * Warms each contender, then gives it several turns and keeps its best.
 * A contender is a function that does the whole job `per` times and checks its own results.
 * Returns nanoseconds for one job, by name.
 */
export function race(contenders, { per = 1, warmUp = 300, turns = 7, turn = 30 } = {}) {
  const entries = Object.entries(contenders);
  const best = Object.fromEntries(entries.map(([name]) => [name, Number.POSITIVE_INFINITY]));
  for (const [, run] of entries) time(run, warmUp);
  for (let round = 0; round < turns; round++) {
    for (const [name, run] of entries) best[name] = Math.min(best[name], time(run, turn) / per);
  }
  return best;
}
