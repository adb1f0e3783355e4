// All that crosses between TypeScript and the core: the programs that it runs, and the effects that they ask for.
//
// Each is a method, from its input to its result, of an interface in this folder whose name ends in "Programs" or
// "Effects". What programs report on the way is a union whose name ends in "Events".
// The build writes the C++ side, src/effects, from these files and from the types that they import.
// All of it crosses as JSON, except that the member `bytes` of an input, outcome or result may be a typed array.
import type { ActionPrograms, CallEffects, LearningEffects, MeaningEffects, SettingEffects } from "./actions.js";
import type {
  CodingPrograms,
  EmbeddingEffects,
  FileEffects,
  GitEffects,
  ProjectEffects,
  ReadingEffects,
  RunEffects,
  StorageEffects,
} from "./coding.js";
import type { MemoryPrograms, OfferEffects, StoreEffects, StudyEffects, TurnEffects, VectorEffects } from "./memory.js";
import type { FallbackEffects, LazyEffects, ModelEffects } from "./model.js";
import type { RemoteEffects, RemotePrograms } from "./remote.js";
import type { ValueEffects, ValuePrograms } from "./values.js";

export type Programs = ActionPrograms & CodingPrograms & MemoryPrograms & RemotePrograms & ValuePrograms;

type OfActions = CallEffects & LearningEffects & MeaningEffects & SettingEffects;
type OfCoding = EmbeddingEffects &
  FileEffects &
  GitEffects &
  ProjectEffects &
  ReadingEffects &
  RunEffects &
  StorageEffects;
type OfModels = FallbackEffects & LazyEffects & ModelEffects;
type OfMemory = OfferEffects & StoreEffects & StudyEffects & TurnEffects & VectorEffects;
export type AllEffects = OfActions & OfCoding & OfMemory & OfModels & RemoteEffects & ValueEffects;

export interface EffectContext {
  signal: AbortSignal;
  /** Shows the core a piece of a reply. Returns whether it wants more. */
  onText(text: string): boolean;
}

/** A function for each effect of a group. What it returns or throws goes back to the core as the outcome. */
export type Handlers<Group> = {
  [Name in keyof Group]: Group[Name] extends (input: infer Input) => infer Outcome
    ? (input: Input, context: EffectContext) => Outcome | Promise<Outcome>
    : never;
};

/** The handlers that one run has. */
export type Effects = Partial<Handlers<AllEffects>>;

/** An app's option, whose value the core checks. */
export type Unchecked<T> = T;

/** C++ has it as plain JSON, which it only passes on or reads by other rules. */
export type Whole<T> = T;
