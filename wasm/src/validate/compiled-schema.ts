import type { Instance } from "../runtime/instance.js";
import { definitionText, type JsonText } from "../runtime/json-text.js";
import { Resident, type Room } from "../runtime/resident.js";
import type { Vocabulary } from "../runtime/value-feed.js";
import { type ErrorMaker, type SiteExports, SiteTable, siteOfFailure } from "./errors.js";
import { type CompileOptions, type Schema, schemaOptions } from "./options.js";

interface Exports extends SiteExports {
  compileValidator(): number;
  validatorVocabulary(handle: number): number;
  isValidText(handle: number, size: number): number;
  isValidValue(handle: number, lacksVocabulary: number): number;
  errorsOfText(handle: number, size: number): number;
  errorsOfValue(handle: number, lacksVocabulary: number): number;
}

type Core = Instance<Exports>;

const NO_VOCABULARY: Vocabulary = new Map();

/** Returns 1 if it did so without the schema's keys. They are not worth fetching for a validator that is used once. */
function offer(instance: Core, room: Room, value: unknown): number {
  if (room.vocabulary === undefined) {
    room.vocabulary = NO_VOCABULARY;
  } else if (room.vocabulary === NO_VOCABULARY) {
    room.vocabulary = instance.vocabulary(instance.core.validatorVocabulary(room.handle));
  }
  instance.feed.offer(value, room.vocabulary);
  return room.vocabulary === NO_VOCABULARY ? 1 : 0;
}

const isValidValue = (instance: Core, room: Room, value: unknown): boolean =>
  instance.core.isValidValue(room.handle, offer(instance, room, value)) !== 0;

const isValidText = (instance: Core, room: Room, text: JsonText): boolean =>
  instance.core.isValidText(room.handle, instance.pass(text)) !== 0;

const invalid = (): boolean => false;

/** A schema in the core. The validator and the adapters are views of it. */
export class CompiledSchema {
  private readonly resident: Resident<Exports>;
  private readonly sites = new SiteTable();

  constructor(schema: Schema, options?: CompileOptions) {
    const text = definitionText(schema);
    const settings = schemaOptions(options);
    this.resident = new Resident<Exports>((instance) => {
      instance.send(text, settings.text);
      return instance.core.compileValidator();
    }, settings.callback);
  }

  isValid(value: unknown): boolean {
    return this.resident.call(isValidValue, value, invalid);
  }

  isValidJson(text: JsonText): boolean {
    return this.resident.call(isValidText, text, invalid);
  }

  errorsOfValue<Made>(value: unknown, make: ErrorMaker<Made>): Made[] {
    return this.errors(make, (instance, room) =>
      instance.core.errorsOfValue(room.handle, offer(instance, room, value)),
    );
  }

  errorsOfText<Made>(text: JsonText, make: ErrorMaker<Made>): Made[] {
    return this.errors(make, (instance, room) => instance.core.errorsOfText(room.handle, instance.pass(text)));
  }

  private errors<Made>(make: ErrorMaker<Made>, find: (instance: Core, room: Room) => number): Made[] {
    return this.resident.call(
      (instance, room) => this.sites.read(instance, room, find(instance, room), make),
      undefined,
      (failure) => [make(siteOfFailure(failure), "", 0, 0)],
    );
  }
}
