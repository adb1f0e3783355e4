// Types `<pipit-chat>` in React's JSX. React is reached by its global name and not imported, so a project without it
// still compiles, and a linked checkout adds to the app's copy of React's types and not to its own.
import type { GivenSession } from "./attachment.js";
import type { ChatEvents, PipitChat } from "./element.js";

type Settable =
  | "agent"
  | "runOptions"
  | "labels"
  | "suggestions"
  | "heading"
  | "disabled"
  | "write"
  | "plan"
  | "maxSteps"
  | "noLimit";

type Listeners = { [Type in keyof ChatEvents as `on${Type}`]?: (event: ChatEvents[Type]) => void };

/** What React 19 takes on `<pipit-chat>`, besides the attributes of any element. */
export type ChatProps = Partial<Pick<PipitChat, Settable>> & Listeners & { session?: GivenSession };

declare global {
  namespace React {
    interface HTMLAttributes<T> {}
    interface RefAttributes<T> {}
    namespace JSX {
      interface IntrinsicElements {
        "pipit-chat": ChatProps & HTMLAttributes<PipitChat> & RefAttributes<PipitChat>;
      }
    }
  }
}
