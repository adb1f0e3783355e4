import { Emitter } from "./emitter.js";

export class Store extends Emitter {
  constructor(state = {}) {
    super();
    this.state = state;
  }

  update(changes) {
    this.state = { ...this.state, ...changes };
    this.emit("change", this.state);
  }
}
