export interface Finding {
  code: string;
  severity: "error" | "warning";
  /** A JSON Pointer into the schema or definition. */
  location: string;
  message: string;
}

export interface Report<Found extends Finding = Finding> {
  /** No finding is an error. */
  valid: boolean;
  findings: Found[];
}

const brand = Symbol.for("json-gatehouse.DefinitionError");
const FINDINGS_IN_MESSAGE = 10;

/** A schema or a definition was refused. `findings` has every reason. */
export class DefinitionError extends Error {
  override readonly name = "DefinitionError";
  readonly findings: Finding[];

  constructor(findings: Finding[]) {
    const errors = findings.filter(({ severity }) => severity === "error");
    const lines = errors
      .slice(0, FINDINGS_IN_MESSAGE)
      .map(({ location, message }) => (location ? `${location}: ${message}` : message));
    if (errors.length > lines.length) lines.push(`and ${errors.length - lines.length} more`);
    super(lines.join("\n"));
    this.findings = findings;
    Object.defineProperty(this, brand, { value: true });
  }

  /** Each entry of the package has its own copy of this class; `instanceof` works across them. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return typeof value === "object" && value !== null && brand in value;
  }
}
