import { closeSync, fchmodSync, fsyncSync, openSync, realpathSync, renameSync, rmSync, statSync } from "node:fs";
import { fileFault } from "../problem.js";
import { writeAll } from "./sink.js";

/** Written beside its place and then renamed, so a reader sees the old file or the whole new one. */
export class AtomicFile {
  private readonly name: string;
  private descriptor: number | undefined;
  private move: { from: string; to: string } | undefined;

  constructor(name: string) {
    this.name = name;
  }

  write(text: string): void {
    this.attempt(() => writeAll(this.descriptor ?? this.open(), text));
  }

  commit(evenIfEmpty: boolean): void {
    if (evenIfEmpty) this.write("");
    this.attempt(() => {
      if (this.descriptor === undefined || this.move === undefined) return;
      fsyncSync(this.descriptor);
      this.close();
      renameSync(this.move.from, this.move.to);
      this.move = undefined;
    });
  }

  discard(): void {
    this.close();
    if (this.move) rmSync(this.move.from, { force: true });
  }

  private open(): number {
    const old = statSync(this.name, { throwIfNoEntry: false });
    if (old && !old.isFile()) {
      // A device or a pipe cannot be replaced.
      this.descriptor = openSync(this.name, "w");
      return this.descriptor;
    }
    const to = old ? realpathSync(this.name) : this.name;
    const from = `${to}.${Math.random().toString(36).slice(2)}.tmp`;
    this.descriptor = openSync(from, "wx", old?.mode);
    this.move = { from, to };
    if (old) fchmodSync(this.descriptor, old.mode);
    return this.descriptor;
  }

  private close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  private attempt(action: () => void): void {
    try {
      action();
    } catch (thrown) {
      throw fileFault(this.name, "written", thrown);
    }
  }
}
