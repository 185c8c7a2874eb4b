import { DefinitionError, type Finding, type Report } from "./findings.js";
import type { Callback, Instance } from "./instance.js";
import { abandon, current, enter, type Failure, leave, type PooledInstance } from "./instance-pool.js";
import type { Handle } from "./object-cache.js";

export type { Failure, Handle };

/** Makes one call to the core that needs nothing kept there. `refuse` gives the result if the core fails. */
export function callCore<Result>(task: (instance: Instance) => Result, refuse: (failure: Failure) => Result): Result {
  const pooled = enter();
  let result: Result;
  try {
    result = task(pooled.instance);
  } catch (thrown) {
    return refuse(abandon(pooled, thrown));
  }
  leave(pooled);
  return result;
}

export function failureReport({ code, message }: Failure): Report {
  return { valid: false, findings: [{ code, severity: "error", location: "", message }] };
}

export function throwFailure(failure: Failure): never {
  throw new DefinitionError(failureReport(failure).findings);
}

/** Something compiled that lives in the core: a validator, a router, a gate. */
export class CompiledObject {
  /** What the core said of the definition, short of refusing it. */
  warnings: Finding[] = [];

  private handle: Handle | undefined = undefined;
  /** For calls from within callbacks. */
  private otherHandles: Handle[] = [];
  private readonly build: (instance: Instance) => number;
  private readonly callback: Callback | undefined;

  /**
   * Builds at once, unless it `isLazy`, and throws a DefinitionError if the core refuses.
   * @param build Returns what `boundary::answer_built` did. It may run again at any time, and must then build the same.
   */
  constructor(build: (instance: Instance) => number, callback?: Callback, isLazy = false) {
    this.build = build;
    this.callback = callback;
    if (!isLazy) this.call(() => undefined, undefined, throwFailure);
  }

  /**
   * On hot paths, pass functions that are made once; `argument` saves them a closure. If memory runs out in an instance
   * that earlier calls have filled, `task` runs once more in a new one.
   */
  call<Argument, Result>(
    task: (instance: Instance, handle: Handle, argument: Argument) => Result,
    argument: Argument,
    refuse: (failure: Failure) => Result,
  ): Result {
    const pooled = enter();
    let result: Result;
    try {
      pooled.instance.callback = this.callback;
      const handle =
        this.handle !== undefined && this.handle.cache === pooled.cache ? this.handle : this.moveTo(pooled, true);
      handle.used = true;
      result = task(pooled.instance, handle, argument);
    } catch (thrown) {
      const failure = abandon(pooled, thrown);
      return failure.code === "memory_limit" && !pooled.isNew ? this.call(task, argument, refuse) : refuse(failure);
    }
    return leave(pooled) ? this.call(task, argument, refuse) : result;
  }

  /**
   * Its handle in the instance of the current call, for use in another object's build function, and good until that
   * returns. It may have to build, so call it before `instance.send`.
   */
  handleIn(instance: Instance): Handle {
    const pooled = current();
    const { callback } = instance;
    instance.callback = this.callback;
    const handle = this.moveTo(pooled, false);
    instance.callback = callback;
    handle.used = true;
    pooled.cache.pin(handle);
    return handle;
  }

  private moveTo(pooled: PooledInstance, mayEvict: boolean): Handle {
    const handles = [...this.otherHandles, ...(this.handle ? [this.handle] : [])].filter(({ cache }) => cache);
    const handle = handles.find(({ cache }) => cache === pooled.cache) ?? this.buildIn(pooled, mayEvict);
    this.otherHandles = handles.filter((other) => other !== handle);
    this.handle = handle;
    return handle;
  }

  private buildIn({ instance, cache }: PooledInstance, mayEvict: boolean): Handle {
    const isRebuild = this.handle !== undefined;
    if (mayEvict) cache.evict(isRebuild);
    return cache.add(() => {
      const handle = this.build(instance);
      const findings = instance.findings();
      if (handle === 0) throw new DefinitionError(findings);
      this.warnings = findings;
      return handle;
    }, isRebuild);
  }
}
