const PAUSE_MS = 2;

/** Waits out a pipe that another process has made non-blocking. */
export function blocking(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (thrown) {
      if ((thrown as NodeJS.ErrnoException).code !== "EAGAIN") throw thrown;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
    }
  }
}
