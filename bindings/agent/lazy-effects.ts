// The effect that loads a lazy model, once the core is unsure without it.
import type { Handlers } from "../effects/index.js";
import type { LazyEffects } from "../effects/model.js";
import { messageOf } from "../error.js";
import type { LoadableModel } from "../model.js";
import { modelSettings } from "./model-effects.js";
import type { RunOptions } from "./options.js";

export const isUnloaded = (model: unknown): model is LoadableModel =>
  (model as LoadableModel | undefined)?.isLoaded === false;

export function lazyEffects(options: RunOptions, streaming: boolean): Handlers<LazyEffects> {
  const { approveDownload, onProgress } = options;
  const model = options.model as LoadableModel;
  return {
    async "load-model"({ mayDownload }, { signal }) {
      const warn = (error: unknown) => ({ warning: `The model could not be loaded: ${messageOf(error)}` });
      if (!(await model.isCached().catch(() => false))) {
        if (!mayDownload) return {};
        const status = approveDownload && (await model.status({ signal }).catch(warn));
        if (status && "warning" in status) return status;
        const download = status && status.downloadBytes !== 0 && { name: status.name, bytes: status.downloadBytes };
        if (download && !(await approveDownload?.(download, { signal }))) return {};
      }
      const loaded = async () => ({ model: await modelSettings(options, streaming, signal) });
      return model.load({ signal, onProgress }).then(loaded, warn);
    },
  };
}
