// Which of a repository's GGUF files a name stands for.
import { PipitError } from "../../error.js";
import { memoryLimit } from "./gguf.js";
import type { HubName } from "./source.js";

interface Listed {
  name: string;
  size: number;
}

/** When no quantization is named. The engine is fastest with the first two. */
const PREFERRED_TAGS = ["Q8_0", "Q4_0", "Q4_K_M"];
/** Projectors, importance matrices and the heads that draft tokens are GGUF files too. */
const COMPANION = /mmproj|imatrix\.gguf$|(^|\/)(mtp|eagle3|dflash|dspark)-[^/]*$/i;
/** Four bits a weight are an eighth of 32, so a file that is smaller still holds something else. */
const LEAST_SHARE_OF_LARGEST = 0.1;
/** The rest of the memory is for the context and for computing. */
const WEIGHTS_SHARE_OF_MEMORY = 0.8;
const PART = /-\d+-of-\d+(?=\.gguf$)/i;

export const isGguf = ({ name }: Listed) => /\.gguf$/i.test(name);

export function adviceToName(files: Listed[], repository: string): string {
  const choices = files.slice(0, 30).map(({ name }) => `${repository}/${name}`);
  return choices.length > 0 ? `Name one of: ${choices.join(", ")}.` : "Name another repository.";
}

function hasTag({ name }: Listed, tag: string): boolean {
  const stem = name.replace(PART, "").slice(0, -".gguf".length).toUpperCase();
  return stem.endsWith(tag.toUpperCase()) && !/[A-Z0-9]$/.test(stem.slice(0, -tag.length));
}

function byDefault<File extends Listed>(models: File[], repository: string, limit: number): File | undefined {
  if (models.length <= 1) return models[0];
  const least = LEAST_SHARE_OF_LARGEST * Math.max(...models.map(({ size }) => size));
  const own = models.filter(({ size }) => size >= least);
  const preferred = PREFERRED_TAGS.flatMap((tag) => own.find((file) => hasTag(file, tag)) ?? []);
  const fits = ({ name, size }: Listed) => !PART.test(name) && size <= WEIGHTS_SHARE_OF_MEMORY * limit;
  if (preferred.length === 0 || preferred.some(fits)) return preferred.find(fits);
  const fault = `${repository} has no ${PREFERRED_TAGS.join(" or ")} file that leaves room to run in memory.`;
  throw new PipitError("limit", `${fault} ${adviceToName(own.filter(fits), repository)}`);
}

function candidate<File extends Listed>(files: File[], { repository, file, tag }: HubName, maxMemory?: number) {
  if (file) return files.find(({ name }) => name === file);
  // The largest first: of two files with one tag, the smaller is a companion of a kind that has no name here yet.
  const models = files.filter((one) => isGguf(one) && !COMPANION.test(one.name)).sort((a, b) => b.size - a.size);
  return tag ? models.find((one) => hasTag(one, tag)) : byDefault(models, repository, memoryLimit(maxMemory));
}

export function chooseGguf<File extends Listed>(files: File[], name: HubName, maxMemory?: number): File | undefined {
  const chosen = candidate(files, name, maxMemory);
  if (!chosen || !PART.test(chosen.name)) return chosen;
  throw new PipitError("invalid-model", `${chosen.name} is a part of a split GGUF file. Name one that is whole.`);
}
