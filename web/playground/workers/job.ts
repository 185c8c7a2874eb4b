// One job in one worker. Stopping a job ends its worker, so even an endless one costs the page nothing.

/** A worker's messages: any number of steps, unless it fails. */
type Message<Step> = { step: Step } | { failure: string };

export interface Listener<Step> {
  /** Returns whether more steps are to come. */
  onStep(step: Step): boolean;
  onFailure(message: string): void;
}

export class Job<Request, Step> {
  private worker: Worker | undefined;

  /** `script` is an entry of tools/build/site.js. */
  constructor(private readonly script: string) {}

  /** Stops the run before, if there is one. */
  start(request: Request, { onStep, onFailure }: Listener<Step>): void {
    this.stop();
    const worker = new Worker(this.script, { type: "module" });
    this.worker = worker;
    const fail = (message: string) => {
      this.stop();
      onFailure(message);
    };
    worker.onerror = ({ message }) => fail(message || "The worker could not be loaded.");
    worker.onmessage = ({ data }: MessageEvent<Message<Step>>) => {
      if (this.worker !== worker) return;
      if ("failure" in data) fail(data.failure);
      else if (!onStep(data.step)) worker.terminate();
    };
    worker.postMessage(request);
  }

  stop(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }
}

/** The worker's side. */
export function serveJob<Request, Step>(work: (request: Request) => Iterable<Step> | AsyncIterable<Step>): void {
  const send = (message: Message<Step>) => postMessage(message);
  addEventListener("message", async ({ data }) => {
    try {
      for await (const step of work(data)) send({ step });
    } catch (error) {
      send({ failure: (error as Error).message });
    }
  });
}
